import { anyOf, type Community, type Post, upTo } from "./community.ts";

const POSTS: Post[] = [
  {
    board: "workshop",
    title: "I turned a broken e-reader into a bus timetable for the hallway",
    body: "The touch layer was dead but the screen was fine, so it now shows the next three buses and nothing else.\n\n```sh\nwhile sleep 60; do\n  render-timetable > next.png && show next.png\ndone\n```\n\nWhat I learned:\n\n- A full refresh every tenth update keeps the ghosting away.\n- The family trusts it more than their phones, which is a lot of pressure.",
    comments: [
      "How long does the battery last?",
      "> Nine days, once I made it sleep between midnight and six.",
      ">> Try turning the radio off between fetches. That doubled mine.",
      "One screen that does one thing. Lovely.",
    ],
  },
  {
    board: "general",
    title: "What is a small habit that turned out to matter a lot?",
    body: "Mine is writing down tomorrow's first task before I close the laptop. It takes ten seconds, and saves the half hour that I used to spend remembering where I was.",
    comments: [
      "Charging my phone in the kitchen. I read nineteen books last year.",
      "> What do you use for an alarm?",
      ">> A clock! They still make them.",
      "Walking the long way home.",
    ],
  },
  {
    board: "general",
    title: "Our street started a shared tool shed. One year in, here are the numbers",
    body: "Fourteen households, one padlock and a paper notebook.\n\n| Tool | Loans |\n| --- | --- |\n| Ladder | 61 |\n| Drill | 48 |\n| Pressure washer | 33 |\n| Fondue set | 1 |\n\nNothing has gone missing. We have somehow **gained** a wheelbarrow.",
    comments: [
      "I need to hear from the fondue household.",
      "Who pays when something breaks?",
      "> There is a jar. It has been enough so far.",
    ],
  },
  {
    board: "workshop",
    title: "First dovetails: gappy, crooked, and holding up a shelf",
    body: "Four practice joints, then the real one. Sharpening the chisel helped more than any of the eleven videos did.",
    comments: ["Glue and sawdust will hide those gaps, and nobody will ever know.", "> You will all know."],
  },
  {
    board: "general",
    title: "Six months of learning Korean, and I finally understood a joke",
    body: "It was a pun on 배, which means *pear*, *boat* and *stomach*. I laughed a full minute after everyone else, and I have never been prouder.",
    comments: ["Wait until you meet 눈, which is both eye and snow.", "축하해요! It gets more fun from here."],
  },
  {
    board: "workshop",
    title: "The slow query was one missing index. It is always one missing index",
    body: "Two days of profiling, and the fix was a single line:\n\n```sql\nCREATE INDEX ON loan (member_id, due_on);\n```\n\nNext time I will read the plan first.",
    comments: ["Sometimes it is one index too many, to keep us humble."],
  },
];

const THINGS = [
  "desk lamp",
  "bicycle",
  "record player",
  "bookcase",
  "keyboard",
  "sewing machine",
  "radio",
  "garden bench",
];
const PASTIMES = ["sourdough", "birdwatching", "chess", "pottery", "cold-water swimming", "sketching", "gardening"];
const OCCASIONS = ["a long train ride", "a rainy weekend", "a week off", "the commute", "a night shift"];

function improvise(): Post {
  const [thing, pastime, occasion] = [anyOf(THINGS), anyOf(PASTIMES), anyOf(OCCASIONS)];
  const [board, title, body] = anyOf([
    [
      "workshop",
      `Rescued a ${thing} from the curb`,
      "It needed a good clean, two screws and an afternoon. I cannot believe that someone threw it out.",
    ],
    [
      "workshop",
      `Is a ${10 + upTo(30)}-year-old ${thing} worth repairing?`,
      "The parts cost about half as much as a new one, but I doubt that a new one would last as long.",
    ],
    [
      "general",
      `What ${2 + upTo(9)} months of ${pastime} taught me`,
      "Mostly patience. I am still not good at it, and it is still the best hour of my week.",
    ],
    [
      "general",
      `Where should a beginner start with ${pastime}?`,
      "Every guide opens with a shopping list. What did you really need in the first month?",
    ],
    [
      "general",
      `Recommend me ${anyOf(["a book", "an album", "a podcast"])} for ${occasion}`,
      "Any genre. Tell me why it stayed with you, and I will report back.",
    ],
  ] as const);
  return { board, title, body };
}

export const english: Community = {
  boards: [
    { slug: "general", name: "General", description: "Questions, stories and everything else" },
    { slug: "workshop", name: "Workshop", description: "Things made, mended and debugged" },
  ],
  handles: ["quiet", "paper", "amber", "late", "mossy"].flatMap((first) =>
    ["otter", "kettle", "comet", "heron", "pixel", "fern"].map((second) => `${first}_${second}`),
  ),
  posts: POSTS,
  improvise,
  reactions: [
    "Thanks for writing this up.",
    "Saving this for the weekend.",
    "Please post an update in a month!",
    "This is the kind of thread that I come here for.",
    "Glad it is not just me.",
    "Sent this to a friend who needs to see it.",
    "Came for the title, stayed for the comments.",
  ],
};
