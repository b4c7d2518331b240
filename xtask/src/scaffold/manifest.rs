//! Edits a problem's `Cargo.toml` as TOML, and keeps the user's comments and layout.
//!
//! It must never search the text: a table's name can also stand in a comment or in a string, and a
//! table can be written in several ways.

use anyhow::{Context, Result};
use packages::{ImportedProblem, ImportedSolver, LimitKind};
use std::fmt;
use toml_edit::{DocumentMut, InlineTable, Item, Table, TableLike, Value};

/// The keys that together say how an output is compared.
const COMPARISON_KEYS: [&str; 5] =
    ["compare", "ignore-case", "float-tolerance", "absolute-tolerance", "relative-tolerance"];

pub struct Manifest(DocumentMut);

impl Manifest {
    pub fn parse(text: &str) -> Result<Self> {
        Ok(Self(text.parse()?))
    }

    /// Whether `[package.metadata.problem]` has a key.
    pub fn has(&mut self, key: &str) -> Result<bool> {
        Ok(self.problem_table()?.contains_key(key))
    }

    /// Sets one key of `[package.metadata.problem]`. The comments on an old value stay.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) -> Result<()> {
        let item = self.problem_table()?.entry(key).or_insert(Item::None);
        let mut value = value.into();
        if let Some(old) = item.as_value() {
            *value.decor_mut() = old.decor().clone();
        }
        *item = Item::Value(value);
        Ok(())
    }

    /// Adds a new problem's settings to a manifest that was made from the template.
    ///
    /// What the problem's source has said wins over the template, since it is the judge's own rule.
    /// The template wins over a mere default.
    pub fn add_settings(&mut self, imported: &ImportedProblem) -> Result<()> {
        let table = self.problem_table()?;
        if imported.states_comparison {
            // These are judged as a whole. A template's `ignore-case` would otherwise loosen a
            // package that is case-sensitive.
            for key in COMPARISON_KEYS {
                table.remove(key);
            }
        }
        let templates_keys: Vec<String> = table.iter().map(|(key, _)| key.to_owned()).collect();
        for (key, item) in imported.settings.to_table() {
            if !(table.contains_key(&key) && is_only_a_default(&key, &item, imported)) {
                table.insert(&key, item);
            }
        }

        // The title and the limits read best at the top, above whatever else the template has.
        if let Some(table) = self.0["package"]["metadata"]["problem"].as_table_mut() {
            let is_templates = |key: &str| templates_keys.iter().any(|other| other == key);
            table.sort_values_by(|a, _, b, _| is_templates(a).cmp(&is_templates(b)));
            remove_empty_lines(table);
        }
        Ok(())
    }

    /// Gives a manifest that was made from the template the edition and the dependencies of a solver.
    pub fn fit_to(&mut self, solver: &ImportedSolver) {
        self.0["package"]["edition"] = toml_edit::value(&solver.edition);
        if let Some(name) = &solver.library {
            self.0["lib"] = Item::Table(Table::from_iter([("name", name)]));
        }

        // A jury still needs what the template has, such as io-util.
        let dependencies = self.0.entry("dependencies").or_insert(toml_edit::table());
        let templates = dependencies.clone().into_table().unwrap_or_default();
        for (name, item) in templates.into_iter().chain(solver.dev_dependencies.clone()) {
            if !solver.dependencies.contains_key(&name) {
                self.0.entry("dev-dependencies").or_insert(toml_edit::table())[&name] = item;
            }
        }
        if let Some(dependencies) = self.0["dependencies"].as_table_like_mut() {
            dependencies.clear();
            for (name, item) in &solver.dependencies {
                dependencies.insert(name, item.clone());
            }
        }
    }

    /// Declares an example, whose `path` is below the crate's folder.
    pub fn add_example(&mut self, name: &str, path: &str) -> Result<()> {
        let example = InlineTable::from_iter([("name", name), ("path", path)]);
        match self.0.entry("example").or_insert(toml_edit::array()) {
            Item::ArrayOfTables(examples) => examples.push(example.into_table()),
            Item::Value(Value::Array(examples)) => examples.push(example),
            _ => anyhow::bail!("`example` is not a list"),
        }
        Ok(())
    }

    fn problem_table(&mut self) -> Result<&mut dyn TableLike> {
        let mut table: &mut dyn TableLike = self.0.as_table_mut();
        for key in ["package", "metadata", "problem"] {
            let inner = table.get_mut(key).and_then(Item::as_table_like_mut);
            table = inner.context("the manifest has no [package.metadata.problem]")?;
        }
        Ok(table)
    }
}

impl fmt::Display for Manifest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

fn is_only_a_default(key: &str, item: &Item, imported: &ImportedProblem) -> bool {
    match key {
        "time-limit-ms" => imported.default_limits.contains(&LimitKind::Time),
        "memory-limit-mib" => imported.default_limits.contains(&LimitKind::Memory),
        _ => item.as_str() == Some(""),
    }
}

/// `{{settings}}` leaves an empty line behind, which would stand in the middle of the table.
fn remove_empty_lines(table: &mut Table) {
    for (mut key, _) in table.iter_mut() {
        let above =
            key.leaf_decor().prefix().and_then(|prefix| prefix.as_str()).unwrap_or_default();
        let above = above.trim_start_matches(['\r', '\n']).to_owned();
        key.leaf_decor_mut().set_prefix(above);
    }
}

#[cfg(test)]
mod tests {
    use super::Manifest;
    use packages::{ImportedProblem, LimitKind};

    fn with_checker(text: &str) -> String {
        let mut manifest = Manifest::parse(text).unwrap();
        manifest.set("checker", "jury").unwrap();
        manifest.add_example("a-jury", "jury/main.rs").unwrap();
        manifest.to_string()
    }

    #[test]
    fn a_key_goes_into_the_table_and_not_where_a_comment_names_it() {
        let text = "[package]\n# See [package.metadata.problem].\nname = 'a'\n\n\
                    [package.metadata.problem]\ntime-limit-ms = 1 # Tight.\n\n[dependencies]\n";
        insta::assert_snapshot!(with_checker(text), @r#"
        [package]
        # See [package.metadata.problem].
        name = 'a'

        [package.metadata.problem]
        time-limit-ms = 1 # Tight.
        checker = "jury"

        [dependencies]

        [[example]]
        name = "a-jury"
        path = "jury/main.rs"
        "#);
    }

    #[test]
    fn a_new_value_keeps_the_comments_of_the_old_one() {
        let text = "[package.metadata.problem]\n# Above.\ntime-limit-ms = 1 # Beside.\n";
        let mut manifest = Manifest::parse(text).unwrap();
        manifest.set("time-limit-ms", 2).unwrap();
        assert_eq!(manifest.to_string(), text.replace('1', "2"));
    }

    #[test]
    fn tables_may_be_written_in_any_way() {
        for text in [
            "example = []\n[package]\nmetadata.problem.time-limit-ms = 1\n",
            "[package.metadata]\nproblem = { time-limit-ms = 1, checker = [] }\n",
            "[ package . \"metadata\" . problem ]\ntime-limit-ms = 1",
        ] {
            let edited: serde_json::Value = toml_edit::de::from_str(&with_checker(text)).unwrap();
            let problem = serde_json::json!({ "time-limit-ms": 1, "checker": "jury" });
            assert_eq!(edited["package"]["metadata"]["problem"], problem, "{text}");
            assert_eq!(edited["example"][0]["path"], "jury/main.rs", "{text}");
        }
    }

    #[test]
    fn an_import_wins_over_the_template_and_the_template_over_a_default() {
        let template = "[package.metadata.problem]\n\ntime-limit-ms = 9\nmemory-limit-mib = 9\n\
                        ignore-case = true\nfloat-tolerance = 0.5\n";
        let mut imported = ImportedProblem::default();
        imported.default_limits = vec![LimitKind::Time];
        imported.settings.absolute_tolerance = Some(0.25);
        imported.states_comparison = true;

        let mut manifest = Manifest::parse(template).unwrap();
        manifest.add_settings(&imported).unwrap();
        insta::assert_snapshot!(manifest, @r#"
        [package.metadata.problem]
        title = ""
        url = ""
        absolute-tolerance = 0.25
        time-limit-ms = 9
        memory-limit-mib = 256
        "#);
    }
}
