"""The old name of `wordlab.words._stream`."""

from wordlab.words._stream import BATCH_BYTES, Words, batches

__all__ = ["BATCH_BYTES", "Words", "batches"]
