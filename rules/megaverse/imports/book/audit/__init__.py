"""Holds what was read against the text, since no reader knows every wording.

It asks nothing of the readers but their result. Wherever a value is wrong or lacking, the right figure is left over in
the text, and so a warning can quote it.
"""
