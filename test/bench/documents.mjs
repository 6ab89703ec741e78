// Generated documents of any size, in several shapes. The same arguments always give the same text.
import { seeded } from '../support/fuzz.mjs';

const WORDS =
  `the a of to and in for with service request cache table index queue worker retry limit token session user tenant
flag deploy migrate verify measure remove keep write read schema column client server handler config test failure`.split(
    /\s+/,
  );
const HAN = [
  ...'计划服务请求缓存数据表索引队列重试限制令牌会话用户部署迁移验证删除保留写入读取配置测试失败',
];

export function generate(shape, bytes, seed = 1) {
  const random = seeded(seed);
  const many = (count, make, between) =>
    Array.from({ length: count }, (_, n) => make(n)).join(between);
  const word = () => WORDS[random(WORDS.length)];
  const words = (count) => many(count, word, ' ');
  const han = (count) => many(count, () => HAN[random(HAN.length)], '');
  const sentence = () =>
    `${words(5)} \`${word()}.${word()}()\` ${words(4)} **${words(2)}** ${words(random(6) + 1)}.`;
  const paragraph = () => `${many(3, sentence, ' ')}\n\n`;
  const item = () => `- ${sentence()}\n`;
  const row = (n) => `| ${n} | \`src/${word()}.ts\` | ${words(6)} |\n`;
  const code = (n) =>
    `const ${word()}${n} = await ${word()}('${words(2)}', ${random(999)}); // ${words(3)}\n`;
  const head = '| # | File | Change |\n| --- | --- | --- |\n';
  const [start, piece, end = ''] = {
    mixed: [
      '# Plan\n\n',
      (n) =>
        `## ${n}. ${words(3)}\n\n${paragraph()}${many(4, item, '')}\n${n % 2 ? head + many(4, row, '') : `\`\`\`ts\n${many(6, code, '')}\`\`\`\n`}\n`,
    ],
    list: ['# Plan\n\n', item],
    table: [`# Plan\n\n${head}`, row],
    fence: ['# Plan\n\n```ts\n', code, '```\n'],
    'no headings': ['', paragraph],
    CJK: [
      '# 计划\n\n',
      (n) =>
        `## ${n} ${han(6)}\n\n${han(60)}，**${han(4)}：**${han(80)}。\n\n${many(4, () => `- ${han(30)}`, '\n')}\n\n`,
    ],
  }[shape];
  const pieces = [start];
  for (let size = 0; size < bytes; size += Buffer.byteLength(pieces.at(-1)))
    pieces.push(piece(pieces.length));
  return pieces.join('') + end;
}

/** The text with one word changed on every tenth line. */
export const revise = (text) =>
  text
    .split('\n')
    .map((line, n) => (n % 10 === 2 ? line.replace(/ [a-z]+ /, ' revised ') : line))
    .join('\n');
