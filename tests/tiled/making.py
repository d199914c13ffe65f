"""Small Tiled files, written as the editor writes them. In a drawn layer, a digit is a tile and `.` is none."""

from xml.sax.saxutils import quoteattr


def tag(element, body="", /, **attributes):
    written = "".join(f" {name.rstrip('_')}={quoteattr(str(value))}" for name, value in attributes.items())
    return f"<{element}{written}>{body}</{element}>"


def props(values=(), /, **more):
    def one(name, value):
        if isinstance(value, dict):
            return tag("property", props(value), name=name, type="class", propertytype="Custom")
        if isinstance(value, tuple):
            return tag("property", name=name, type="object", value=value[0])
        kind = {bool: "bool", int: "int", float: "float", str: "string"}[type(value)]
        return tag("property", name=name, type=kind, value=str(value).lower() if kind == "bool" else value)

    return tag("properties", "".join(one(*item) for item in (dict(values) | more).items()))


def csv(drawing):
    return ",\n".join(",".join(row.replace(".", "0")) for row in drawing.split())


def layer(name, drawing, body="", **attributes):
    rows = drawing.split()
    data = tag("data", csv(drawing), encoding="csv")
    return tag("layer", body + data, name=name, width=len(rows[0]), height=len(rows), **attributes)


def chunked(name, chunks):
    written = [
        tag("chunk", csv(drawing), x=x, y=y, width=len(drawing.split()[0]), height=len(drawing.split()))
        for (x, y), drawing in chunks.items()
    ]
    return tag("layer", tag("data", "".join(written), encoding="csv"), name=name)


def tileset(*tiles, firstgid=1, **attributes):
    """Tile 1 is plain; those given are tiles 2, 3 and so on, each as its class or its properties."""
    written = [
        tag("tile", type=tile, id=number) if isinstance(tile, str) else tag("tile", props(tile), id=number)
        for number, tile in enumerate(tiles, 1)
    ]
    return tag("tileset", "".join(written), firstgid=firstgid, name="set", tilewidth=10, tileheight=10, **attributes)


def objects(*shapes, **attributes):
    return tag("objectgroup", "".join(shapes), **{"name": "objects"} | attributes)


def shape(name, x, y, width=0, height=0, body="", **attributes):
    return tag("object", body, name=name, x=x, y=y, width=width, height=height, **attributes)


def tmx(*parts, size=(4, 1), **attributes):
    attributes = {"orientation": "orthogonal", "tilewidth": 10, "tileheight": 10} | attributes
    body = tag("map", "\n".join(parts), width=size[0], height=size[1], **attributes)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'


def drawn(fragment, zone):
    """The map with the zone's cells as `x`."""
    cells = fragment["zones"][zone]["cells"]
    rows = enumerate(fragment["map"]["rows"])
    return " ".join("".join("x" if [x, y] in cells else each for x, each in enumerate(row)) for y, row in rows)
