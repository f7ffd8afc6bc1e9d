//! Translates `--help`. The English text is the doc comment on each flag, and `help.ftl` holds the
//! other languages'.

use clap::{Arg, Command};

use crate::text::{Language, Message};

pub(crate) fn translated(mut root: Command, language: Language) -> Command {
    if language == Language::English {
        return root;
    }
    // This adds clap's own flags, such as --help.
    root.build();
    let name = root.get_name().to_owned();
    Translator(language).command(root, &name)
}

struct Translator(Language);

impl Translator {
    /// `path` is the command's name after that of any group that it is in, such as `class-grade`.
    fn command(&self, mut command: Command, path: &str) -> Command {
        if let Some(about) = self.text(&format!("about-{path}")) {
            command = command.about(about);
        }
        if let Some(english) = command.get_after_help() {
            let after_help = self.after_help(&english.to_string(), path);
            command = command.after_help(after_help);
        }
        let usage = self.heading("usage");
        let is_root = command.get_version().is_some();
        command
            .help_template(format!("{{about}}\n\n{usage}: {{usage}}\n\n{{all-args}}{{after-help}}"))
            .subcommand_help_heading(self.heading("commands"))
            .mut_args(|argument| self.argument(argument, path))
            .mut_subcommands(|subcommand| {
                let path = match subcommand.get_name() {
                    name if is_root || name == "help" => name.to_owned(),
                    name => format!("{path}-{name}"),
                };
                self.command(subcommand, &path)
            })
    }

    /// A flag's text is looked for under its command, then under its heading, then by its id alone.
    fn argument(&self, mut argument: Arg, path: &str) -> Arg {
        let default_heading = if argument.is_positional() { "arguments" } else { "options" };
        let heading = argument.get_help_heading().unwrap_or(default_heading);
        let heading = heading.split(' ').next().unwrap_or(heading).to_lowercase();
        let id = argument.get_id().as_str().replace('_', "-");
        let keys = [format!("{path}-{id}"), format!("{heading}-{id}"), id];
        if let Some(help) = keys.iter().find_map(|key| self.text(key)) {
            argument = argument.help(help);
        }
        argument.help_heading(self.heading(&heading))
    }

    /// The examples, which are the indented lines of the English text, and then the command's
    /// notes.
    fn after_help(&self, english: &str, path: &str) -> String {
        let examples = Vec::from_iter(english.lines().filter(|line| line.starts_with(' ')));
        let examples = (!examples.is_empty())
            .then(|| format!("{}:\n{}", self.heading("examples"), examples.join("\n")));
        Vec::from_iter(examples.into_iter().chain(self.text(&format!("notes-{path}")))).join("\n\n")
    }

    /// clap wants static headings, and these few are needed until the program ends.
    fn heading(&self, name: &str) -> &'static str {
        self.text(&format!("heading-{name}")).unwrap_or_else(|| name.into()).leak()
    }

    fn text(&self, key: &str) -> Option<String> {
        Message::look_up(&format!("help-{key}"), self.0)
    }
}

#[cfg(test)]
mod tests {
    use clap::{Command, CommandFactory};

    use crate::client::arguments::Arguments;
    use crate::text::Language;

    fn assert_chinese(command: &Command) {
        let name = command.get_name();
        assert!(!command.get_about().unwrap().to_string().is_ascii(), "{name}");
        for argument in command.get_arguments() {
            let (id, help) = (argument.get_id(), argument.get_help().unwrap().to_string());
            assert!(!help.is_ascii(), "{name} {id}");
            assert!(!argument.get_help_heading().unwrap().is_ascii(), "the heading of {name} {id}");
        }
        // clap repeats the commands under `help`, where they are never shown.
        command.get_subcommands().filter(|_| name != "help").for_each(assert_chinese);
    }

    #[test]
    fn every_command_and_flag_has_help_in_chinese() {
        assert_chinese(&super::translated(Arguments::command(), Language::Chinese));
    }
}
