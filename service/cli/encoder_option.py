"""The option of every command that can use a sentence encoder."""

import click

from ontology.advice import DEFAULT_ENCODER

encoder_option = click.option(
    "--encoder",
    metavar="[NAME|FOLDER]",
    is_flag=False,
    flag_value=DEFAULT_ENCODER,
    help=f"Also use a pretrained ONNX sentence encoder, from the model hub or a folder. With no value, "
    f'{DEFAULT_ENCODER} (90 MB, fetched once); put it after any terms. Needs the "encoder" extra.',
)
