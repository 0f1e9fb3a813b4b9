"""menu.py URL: buttons are a numbered menu, with their group as its question. For a field, the terminal is the field."""

import os
import termios

from stage import follow, tell

controls: list[dict] = []
typed = b""
scenes = 0
asks_once = False


def draw() -> None:
    menu = "".join(f"{number}) {control['name']}\n" for number, control in enumerate(controls, 1))
    text = "" if controls[0]["field"] else f"{controls[0]['group']}?\n{menu}Choice: "
    # The title comes last, so the text is on the screen by the time that it shows.
    print(f"\033[H\033[2J{text}\033]2;scene {scenes}\033\\", end="", flush=True)


def show(scene: list[dict] | dict) -> None:
    global controls, typed, scenes, asks_once
    if asks_once := isinstance(scene, dict):
        scene = [{"id": row["id"], "name": row["text"], "group": "Delete which", "field": False} for row in scene["rows"]]
    controls, typed, scenes = scene, b"", scenes + 1
    modes = termios.tcgetattr(0)
    modes[3] = modes[3] & ~termios.ICANON if scene[0]["field"] else modes[3] | termios.ICANON
    termios.tcsetattr(0, termios.TCSANOW, modes)
    draw()
    tell("shown", "")


follow(show)
while data := os.read(0, 4096):
    if controls[0]["field"]:
        typed += data
        tell("text", typed.decode(errors="replace"))
    else:
        if asks_once:
            print("\033[H\033[2JDeleted.", flush=True)
        else:
            draw()
        tell("click", controls[int(data) - 1]["id"])
