import { Argument, type Command, Option } from "commander";

const TABLES = ["csv", "jsonl"];
const POSTS = ["stackexchange", "wordpress", "disqus", ...TABLES];

const repeatable = (flags: string, description: string): Option =>
  new Option(flags, `${description}; may be repeated`).argParser((value, earlier: string[] = []) => [
    ...earlier,
    value,
  ]);

/** Each option of `import`, and the formats that it means something for. */
const IMPORT_OPTIONS: [Option, string[]][] = [
  [new Option("--board <slug>", "the board to import into; created if need be"), POSTS],
  [
    new Option(
      "--map <field=column,...>",
      "fields: id, url, title, body, author, authorId, createdAt, likes, views; articleId and parentId make the rows comments",
    ),
    TABLES,
  ],
  [new Option("--encoding <name>", "such as cp949; the default is utf-8"), POSTS],
  [new Option("--time-zone <zone>", "of times that name none; the default is the site's"), ["wordpress", ...TABLES]],
  [
    new Option("--date-format <pattern>", 'a Unicode pattern such as "M/d/yyyy H:mm", or "excel" for day numbers'),
    TABLES,
  ],
  [
    new Option("--body-format <format>", "the default is html for a body with tags, else markdown").choices([
      "markdown",
      "html",
      "text",
    ]),
    TABLES,
  ],
  [repeatable("--only <column=value>", "take only the rows with this value"), TABLES],
  [repeatable("--hidden <column[=value]>", "skip the rows with this value, which the source hid"), TABLES],
  [repeatable("--public <column[=value]>", "this value, or this whole column, hides no row"), TABLES],
  [new Option("--assume-public", "go on though a membership plugin's rules are not in the export"), ["wordpress"]],
  [new Option("--backslash-escapes", "the file writes a quotation mark as MySQL does, after a backslash"), ["csv"]],
  [
    new Option("--url <address>", "the Stack Exchange site's address, where its posts do not show it"),
    ["stackexchange"],
  ],
  [new Option("--all-rows", "list every row number in the report"), POSTS],
  [new Option("--dry-run", "report without writing"), [...POSTS, "hotboard"]],
];

export function addTransferCommands(program: Command): void {
  const importCommand = program
    .command("import")
    .description("bring posts into a board, or restore a whole site into an empty one")
    .addArgument(new Argument("<format>").choices([...POSTS, "hotboard"]))
    .argument("<path>", "a file, or a Stack Exchange dump's folder")
    .action(async (format, path, options) => {
      for (const [option, formats] of IMPORT_OPTIONS) {
        if (options[option.attributeName()] !== undefined && !formats.includes(format)) {
          throw new Error(`${option.long} is for ${formats.join(", ")}; it means nothing for ${format}.`);
        }
      }
      if (format === "hotboard") return (await import("./archive.ts")).restore(path, options);
      if (!options.board) throw new Error("Name the board to import into with --board SLUG.");
      return (await import("./import.ts")).importIntoBoard({ ...options, format, path });
    });
  for (const [option] of IMPORT_OPTIONS) importCommand.addOption(option);

  program
    .command("export")
    .description("write a copy of the whole site, which `import hotboard` restores")
    .argument("<file>")
    .action(async (file) => (await import("./archive.ts")).exportToFile(file));
}
