"""Names, references and wording."""
