"""Images as files. Only saving a figure decodes one."""
