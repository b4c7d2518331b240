//! Where the tool's repository is, in a spelling that cargo takes.
//!
//! Git also takes paths and `git@host:path`, which cargo does not. And a remote may have a password in it,
//! which must not get into a manifest that the user will publish.

use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use camino::Utf8Path;
use std::fmt;
use std::process::Command;

const SCHEMES: [&str; 4] = ["https", "http", "ssh", "git"];

pub struct GitUrl(String);

impl GitUrl {
    /// Reads a remote as git would. A relative path starts in `folder`.
    pub fn parse(remote: &str, folder: &Utf8Path) -> Result<Self> {
        // No message may repeat the remote, since it may end up in a log.
        ensure!(!remote.is_empty() && !remote.contains(char::is_control), "it is no URL");
        if let Some((scheme, rest)) = remote.split_once("://") {
            let scheme = scheme.to_lowercase();
            if scheme == "file" {
                return Ok(Self(format!("file://{rest}")));
            }
            let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
            return Self::without_secrets(scheme.trim_start_matches("git+"), authority, path);
        }
        if let Some(path) = remote.strip_prefix("file:") {
            return Self::of_folder(&folder.join(path));
        }
        // A single letter before the colon is a drive.
        if let Some((host, path)) = remote.split_once(':')
            && host.len() > 1
            && !host.contains(['/', '\\'])
        {
            return Self::without_secrets(
                "ssh",
                host,
                &format!("/{}", path.trim_start_matches('/')),
            );
        }
        Self::of_folder(&folder.join(remote))
    }

    /// In a clone, that is its origin or else the clone. In a workspace that `init` has made, the origin
    /// is the user's own, so it is where that workspace takes the tool from.
    pub fn of_the_tool_in(workspace: &Workspace) -> Result<Self> {
        if !workspace.is_the_tools_repository() {
            let mut dependencies = workspace.members.iter().flat_map(|member| &member.dependencies);
            let tool = dependencies.find(|dependency| dependency.name == "xtask");
            let source = tool.and_then(|tool| tool.source.as_ref()?.repr.strip_prefix("git+"));
            let source =
                source.context("this is no clone of the tool's repository; give --git URL")?;
            // A branch or a commit would follow a question mark.
            return Self::parse(source.split('?').next().unwrap_or(source), &workspace.root);
        }
        let clone = Self::of_folder(&workspace.root).context("give --git URL")?;
        match origin_of(&workspace.root) {
            Some(origin) => Self::parse(&origin, &workspace.root)
                .context("give --git URL, in place of this clone's origin"),
            None => Ok(clone),
        }
    }

    pub fn is_local(&self) -> bool {
        self.0.starts_with("file:")
    }

    /// Leaves out a user and a password, and refuses a URL in which a secret could stand anywhere else.
    fn without_secrets(scheme: &str, authority: &str, path: &str) -> Result<Self> {
        ensure!(SCHEMES.contains(&scheme), "its scheme is none of {}", SCHEMES.join(", "));
        let (credentials, host) = authority.rsplit_once('@').unwrap_or(("", authority));
        // A token may stand in a query. And an `@` in the path may end a password that holds a slash.
        let is_plain = |text: &str, signs: &str| {
            text.chars().all(|character| character.is_alphanumeric() || signs.contains(character))
        };
        ensure!(
            !host.is_empty() && is_plain(host, "-._:[]") && is_plain(path, "-._~+%/"),
            "the URL may hold a password or a token, which must not be published in Cargo.toml"
        );

        // Ssh needs its user, as in `git@host`. Over HTTP, the user's name may itself be a token.
        let user = credentials.split(':').next().unwrap_or_default();
        if scheme == "ssh" && !user.is_empty() {
            return Ok(Self(format!("ssh://{user}@{host}{path}")));
        }
        Ok(Self(format!("{scheme}://{host}{path}")))
    }

    fn of_folder(folder: &Utf8Path) -> Result<Self> {
        let folder = files::normalize(&camino::absolute_utf8(folder)?);
        // A bare repository has its HEAD at the top.
        let is_a_repository = folder.join(".git").exists() || folder.join("HEAD").exists();
        ensure!(is_a_repository, "{folder} is not a git repository");

        let mut path = folder.as_str().replace(std::path::is_separator, "/");
        // Cargo encodes all other characters by itself.
        for (character, encoded) in [("%", "%25"), ("#", "%23"), ("?", "%3F"), (" ", "%20")] {
            path = path.replace(character, encoded);
        }
        Ok(Self(format!("file:///{}", path.strip_prefix('/').unwrap_or(&path))))
    }
}

impl fmt::Display for GitUrl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Returns `None` if there is no such remote, or no git to ask.
fn origin_of(clone: &Utf8Path) -> Option<String> {
    let mut git = Command::new("git");
    git.args(["remote", "get-url", "origin"]).current_dir(clone);
    log::debug!("running {git:?}");
    let output = git.output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8(output.stdout).ok()?.trim_end().to_owned())
}

#[cfg(test)]
mod tests {
    use super::GitUrl;

    #[test]
    fn a_remote_is_spelt_as_cargo_wants_it_and_loses_its_password() {
        for (remote, url) in [
            ("https://example.com/a/b.git", "https://example.com/a/b.git"),
            ("https://me:se@cret@example.com/a%40b", "https://example.com/a%40b"),
            ("git+https://token@example.com/a", "https://example.com/a"),
            ("git://token@example.com/a", "git://example.com/a"),
            ("HTTPS://token@example.com/a", "https://example.com/a"),
            ("ssh://git:secret@example.com:22/a", "ssh://git@example.com:22/a"),
            ("git@example.com:a/b.git", "ssh://git@example.com/a/b.git"),
        ] {
            assert_eq!(GitUrl::parse(remote, ".".into()).unwrap().to_string(), url);
        }
        for remote in ["", "https://a\nb", "://", "no/such/folder", "file:/no/such/folder"] {
            assert!(GitUrl::parse(remote, ".".into()).is_err(), "{remote}");
        }
    }

    #[test]
    fn a_remote_that_may_hide_a_secret_is_refused_and_not_repeated() {
        for remote in [
            "https://example.com/a?private_token=SECRET",
            "https://example.com?token=SECRET",
            "https://example.com/a#SECRET",
            "https://example.com/a;token=SECRET",
            "https://me:1/SECRET@example.com/a",
            "https://SECRET/x@example.com/a",
            "me:SECRET@example.com:a",
            "helper::https://SECRET@example.com/a",
            "https://SECRET\n@example.com/a",
        ] {
            let error = GitUrl::parse(remote, ".".into()).err().expect(remote);
            assert!(!format!("{error:#}").to_uppercase().contains("SECRET"), "{error:#}");
        }
    }
}
