"""Drives the library through the generated module. Its arguments are an app's flags."""

import sys
import unittest
from concurrent.futures import ThreadPoolExecutor

import weft

FLAGS = sys.argv[1:]


class Drive(unittest.TestCase):
    def test_entities_and_commands(self):
        with weft.App(*FLAGS) as app:
            floor = app.find("floor")
            flag = app.spawn({"name": "żółta 🚩", "parent": floor, "transform.Position": {"x": 5}})
            self.assertEqual(app.find("żółta 🚩"), flag)
            self.assertEqual(app.get(flag, "transform.Parent"), {"entity": floor})
            self.assertEqual(app.transform.global_(entity=flag)["position"], {"x": 5, "y": -110})
            self.assertEqual(app.query("physics.Collider", without=["physics.Body"]), [floor])
            app.step()
            self.assertEqual(app.physics.ray(from_={"x": 100}, to={"x": 100, "y": -200})["collider"], floor)
            self.assertIsNone(app.physics.ray(from_={"x": 100}, to={"x": 101}))
            app.set("physics.Settings", {"gravity": {"x": 3}})
            self.assertLess(app.get("physics.Settings")["gravity"]["y"], 0)
            app.insert(flag, "physics.Outline", {"points": ({"x": 1}, {"y": 2})})
            self.assertEqual(app.get(flag, "physics.Outline")["points"], [{"x": 1, "y": 0}, {"x": 0, "y": 2}])
            app.remove(flag, "physics.Outline")
            self.assertFalse(app.has(flag, "physics.Outline"))
            self.assertEqual(app.query("physics.Outline"), [])
            app.transform.setParent(entity=floor, parent=flag)
            app.step()
            self.assertRegex(app.problems()[0], "cycle")
            app.despawn(floor)
            self.assertRaises(weft.EntityError, app.get, flag, "transform.Position")
        self.assertRaises(weft.ClosedError, app.step)
        app.close()

    def test_errors(self):
        self.assertRaisesRegex(weft.FailedError, "--seed", weft.App, "--sed", "1")
        with weft.App(*FLAGS, "--frames", "2") as app:
            ball = app.find("ball")
            self.assertRaisesRegex(weft.NotFoundError, "did you mean", app.get, ball, "physics.Bdy")
            self.assertRaisesRegex(weft.ArgumentError, "mass: -1 is below", app.set, ball, "physics.Body", {"mass": -1})
            self.assertRaises(weft.ArgumentError, app.physics.kick, entity=ball, x=float("nan"))
            self.assertRaisesRegex(weft.ArgumentError, "UTF-8", app.find, "\ud800")
            self.assertRaises(weft.ArgumentError, app.find, "ball\0oon")
            self.assertRaises(weft.ArgumentError, app.despawn, ball + (1 << 64))
            self.assertRaises(weft.ArgumentError, app.step, -1)
            self.assertRaisesRegex(weft.EndedError, "2 of the 3", app.step, 3)

    def test_a_panic_ends_only_its_own_app(self):
        def play(lit):
            with weft.App(*FLAGS) as app:
                app.step(30)
                app.call("core.loading")
                app.set("trouble.Fuse", {"lit": lit})
                app.step(30)
                return app.hash()

        with ThreadPoolExecutor(3) as pool:
            first, doomed, second = (pool.submit(play, lit) for lit in (False, True, False))
        self.assertRaisesRegex(weft.PanicError, "trouble.burn", doomed.result)
        self.assertEqual(first.result(), second.result())


unittest.main(argv=sys.argv[:1])
