"""The names that tell a key file's dialect, as globs for the end of a path."""

GIT_NAMES = ("*.gitconfig", ".gitconfig.*", ".gitmodules", "*.git/config", "git/config", "etc/gitconfig")
JAVA_NAMES = ("*.properties",)
PYTHON_NAMES = (
    *("setup.cfg", "tox.ini", "pytest.ini", "mypy.ini", "alembic.ini", "ansible.cfg", "pip.conf", "pip.ini"),
    *(".flake8", ".coveragerc", "pylintrc", ".pylintrc", ".pypirc", ".isort.cfg"),
)
SYSTEMD_NAMES = ("*.service", "*.timer", "*.socket", "*.mount", "*.network")
_ANY_INI = ("*.ini", "*.cfg", "*.cnf", ".editorconfig", ".hgrc")

DIALECT_NAMES = (*GIT_NAMES, *JAVA_NAMES, *PYTHON_NAMES, *SYSTEMD_NAMES, *_ANY_INI)
