"""Every public member of the add-on has help. Usage: help_test.py FOLDER, where Godot has written the pages."""

import sys
import unittest
from pathlib import Path
from xml.etree import ElementTree

PAGES = [ElementTree.parse(path).getroot() for path in Path(sys.argv.pop()).glob("Mordant*.xml")]


class Help(unittest.TestCase):
    def test_each_class_and_each_public_member_is_described(self):
        self.assertEqual(len(PAGES), 5)
        members = [(page.get("name"), member) for page in PAGES for member in page.findall("*/*[@name]")
                   if not member.get("name").startswith(("_", "@"))]
        self.assertGreater(len(members), 60)
        self.assertEqual([(owner, member.get("name")) for owner, member in members
                          if not "".join(member.itertext()).strip()], [])
        self.assertEqual([page.get("name") for page in PAGES if not page.findtext("brief_description").strip()], [])


unittest.main()
