"""The dialogs, in a real GIMP. As a package, it can close its desktop before other tests run."""
