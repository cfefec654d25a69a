"""A Report to paths and text. Nothing here touches the disk."""
