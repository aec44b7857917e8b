"""Let a frozen program keep the languages, the drawings and the schemas."""

from PyInstaller.utils.hooks import collect_data_files

datas = collect_data_files("hippo_rules")
