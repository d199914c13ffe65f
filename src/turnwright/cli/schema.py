from turnwright.cli.terminal import print_json
from turnwright.scenario.schema import scenario_schema


def schema() -> None:
    """Print the JSON Schema of scenario files, for an editor to check and complete them with."""
    print_json(scenario_schema())
