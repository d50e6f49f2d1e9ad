"""Prints the name of each component, resource and command that it reaches through the generated module."""

import keyword
import sys

import weft


def spelled(name):
    return name + "_" if keyword.iskeyword(name) else name


with weft.App(*sys.argv[1:]) as app:
    registry = app.describe()
    for component in registry["components"]:
        if not component["presentation"] and not component.get("hidden"):
            name, entity = component["name"], app.spawn()
            app.insert(entity, name)
            value = app.get(entity, name)
            if component["type"] == "struct":
                assert list(value) == [field["name"] for field in component.get("fields", [])], name
                writable = [field["name"] for field in component.get("fields", []) if not field.get("readOnly") and not field.get("hidden")]
                app.set(entity, name, {field: value[field] for field in writable})
            else:
                app.set(entity, name, value)
            assert app.get(entity, name) == value and app.query(name)[-1] == entity, name
            app.despawn(entity)
            print(name)
    for resource in registry["resources"]:
        app.get(resource["name"])
        print(resource["name"])
    for command in registry["commands"]:
        package, name = command["name"].split(".")
        try:
            getattr(getattr(app, spelled(package)), spelled(name))()
        except weft.FailedError as error:
            # It was reached, and wants arguments.
            assert command["name"] in str(error), error
        print(command["name"])
