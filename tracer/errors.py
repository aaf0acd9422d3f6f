"""The one exception family. A message names the cause and the way out, and is shown as it is."""


class ConceptraceError(Exception):
    """Something the user can put right."""


class InputError(ConceptraceError):
    """A file or a setting that cannot be used as it is."""


class NotFoundError(ConceptraceError):
    """A word, series, subject or other named thing that is not there."""


class ExistsError(ConceptraceError):
    """Something that is there already, and would be lost."""


class LimitError(ConceptraceError):
    """Input or work past a stated limit."""


class RemoteError(ConceptraceError):
    """Another server failed, or gave an answer that cannot be trusted to be whole."""


class WorkspaceError(ConceptraceError):
    """A workspace that cannot be read or written."""
