import inspect
import typing

import weft

assert not hasattr(weft, "escaped"), "a doc became code"

# Every name in an annotation must resolve, as it must for a type checker.
for value in list(vars(weft).values()):
    if isinstance(value, type) and value.__module__ == "weft":
        typing.get_type_hints(value, vars(weft), {})
        for _, method in inspect.getmembers(value, inspect.isfunction):
            typing.get_type_hints(method)

words = typing.get_type_hints(weft.GameWords)
assert words["from"] is bool and words['two "words"|'] is str and words["größe"] is float, words
assert typing.get_args(words["mood"]) == ("calm", 'very "cross"\n|`', "back\\", "süß")
assert "fixed" in weft.GameWords.__required_keys__ and "fixed" not in weft.GameWordsFields.__annotations__
assert not weft.GameWordsFields.__required_keys__
assert typing.get_type_hints(weft.GenBranch)["twigs"] == list[weft.GenBranch]

calls = []
game = weft.GameCommands(lambda name, args: calls.append((name, {k: v for k, v in args.items() if v is not None})))
game.import__(from_=True, self_=False, x_two__words__="a")
game.import_()
assert calls == [("game.import", {"from": True, "self": False, 'two "words"|': "a"}), ("game.import_", {})], calls
assert '""" \'\'\' | <b> [a](b) `x` \\N escaped = 1' in game.end.__doc__
