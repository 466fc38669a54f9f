"""A browser on Qt's WebEngine, whose old releases hold the Chromiums that old TVs have.

This runs under another Python, which has PyQt5. Each line that it reads is a command in JSON, and
it answers each with a line. Playwright and Selenium cannot drive a Chromium this old.
"""

import json
import sys

from PyQt5.QtCore import QSocketNotifier, Qt, QTimer, QUrl
from PyQt5.QtWebEngineWidgets import QWebEnginePage, QWebEngineProfile, QWebEngineView
from PyQt5.QtWidgets import QApplication


class Page(QWebEnginePage):
    def javaScriptConsoleMessage(self, level, message, line, source):
        if level == self.ErrorMessageLevel:
            errors.append(f"{source}:{line}: {message}")


def answer(value=None):
    print(json.dumps(value), flush=True)


def evaluate(script):
    """Answers None if the page is replaced first, for then the script's result never comes."""
    waiting = [True]

    def answer_once(value=None):
        if waiting and waiting.pop():
            answer(value)

    view.page().runJavaScript(script, answer_once)
    QTimer.singleShot(10_000, answer_once)


def obey():
    name, *arguments = json.loads(sys.stdin.readline() or '["quit"]')
    if name == "evaluate":
        evaluate(arguments[0])
    elif name == "goto":
        answer(view.setUrl(QUrl(arguments[0])))
    elif name == "resize":
        answer(view.setFixedSize(*arguments))
    elif name == "screenshot":
        answer(view.grab().save(arguments[0]))
    elif name == "errors":
        answer(errors)
    else:
        application.quit()


errors = []
application = QApplication(sys.argv)
profile = QWebEngineProfile()  # with no name, it keeps nothing on disk
view = QWebEngineView()
view.setPage(Page(profile, view))
view.setWindowFlags(Qt.FramelessWindowHint)
view.show()
commands = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Read)
commands.activated.connect(obey)
application.exec_()
