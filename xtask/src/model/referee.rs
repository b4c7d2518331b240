//! How a manifest names a checker or an interactor.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

/// Who checks or interacts.
#[derive(Clone, Serialize)]
pub enum RefereeSetting {
    #[serde(rename = "jury")]
    Jury,
    #[serde(untagged)]
    Command { protocol: Protocol, command: Vec<String> },
    /// A file or a folder below the crate's, which is built when it is needed.
    #[serde(untagged)]
    Source { protocol: Protocol, source: String },
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    Testlib,
    Kattis,
}

impl Protocol {
    pub fn accept_code(self) -> i32 {
        match self {
            Self::Testlib => 0,
            Self::Kattis => 42,
        }
    }

    pub fn rejects(self, code: i32) -> bool {
        matches!((self, code), (Self::Testlib, 1 | 2 | 8) | (Self::Kattis, 43))
    }
}

impl RefereeSetting {
    pub fn source(&self) -> Option<&str> {
        if let Self::Source { source, .. } = self { Some(source) } else { None }
    }
}

impl<'de> Deserialize<'de> for RefereeSetting {
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(
            deny_unknown_fields,
            expecting = "\"jury\", or a table with `protocol`, and `source` or `command`"
        )]
        struct Table {
            protocol: Protocol,
            command: Option<Vec<String>>,
            source: Option<String>,
        }

        let value = Value::deserialize(value)?;
        if value == "jury" {
            return Ok(Self::Jury);
        }
        let Table { protocol, command, source } =
            serde_path_to_error::deserialize(value).map_err(D::Error::custom)?;
        match (command, source) {
            (Some(command), None) if command.is_empty() => {
                Err(D::Error::custom("`command` is empty"))
            }
            (Some(command), None) => Ok(Self::Command { protocol, command }),
            (None, Some(source)) => Ok(Self::Source { protocol, source }),
            _ => Err(D::Error::custom("give either `source` or `command`")),
        }
    }
}

/// A list, or its only item.
pub(super) mod one_or_many {
    use super::{Deserialize, Deserializer, Error, RefereeSetting, Serialize, Value};

    pub fn serialize<S: serde::Serializer>(
        referees: &[RefereeSetting],
        to: S,
    ) -> Result<S::Ok, S::Error> {
        if let [only] = referees { only.serialize(to) } else { referees.serialize(to) }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        value: D,
    ) -> Result<Vec<RefereeSetting>, D::Error> {
        let items = match Value::deserialize(value)? {
            Value::Array(items) => items,
            only => vec![only],
        };
        items
            .into_iter()
            .map(|item| RefereeSetting::deserialize(item).map_err(D::Error::custom))
            .collect()
    }
}
