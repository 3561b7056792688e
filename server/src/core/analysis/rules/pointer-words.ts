// What a sentence says of the file that it names, in English, German, Spanish, French, Portuguese,
// Russian, Chinese, Japanese and Korean.

/** Latin and Cyrillic. `\p{L}` takes many times longer to compile, which each run of `check` pays. */
const LETTERS = 'a-zß-öø-žа-яё';

/** `words` must stand alone. `stems` are of scripts that put no space after a word. */
const anyOf = (words: string, stems = '(?!)'): RegExp =>
  new RegExp(
    `(?<![${LETTERS}-])(?:${words.trim().replace(/,\s*/g, '|').replaceAll('~', `[${LETTERS}]*`)})(?![${LETTERS}-])|${stems}`,
    'i',
  );

/** Before the name. */
export const READ = anyOf(
  `(?:re-?)?read, open, see, follow, consult, refer to, check, load, review, look (?:at|in), study, obey,
  lies, lese, lesen, siehe, öffne, (?:be)?folge~, beachte~,
  lee, lea, leer, ver, véase, consulta~, sigue, siga, seguir, abre, abra, abrir, revisa~,
  lis, lisez, lire, voir, consulte[rz]?, suis, suivez, suivre, ouvre, ouvrez, ouvrir,
  leia, ler, veja,
  (?:про|пере)?чита(?:й|йте|ть), прочти(?:те)?, см, (?:по)?смотри(?:те)?, открой(?:те)?, следуй(?:те)?, изучи(?:те)?`,
  '[读讀]|[参參详詳][见見考阅閱照]|[见見]\\s*$|查[看阅閱]|遵[循守照]|打[开開]',
);

/** After the name, in languages that end with the verb. */
export const READ_AFTER = anyOf(
  'lesen, öffnen, befolgen, beachten',
  '読[みむんめま]|参照|従[いうっ]|開[いくき]|確認|見て|읽|참[고조]|따[르라를]|확인|열어',
);

export const PROHIBITION = anyOf(
  `not, never, don['’]?t, no need, no longer, avoid, ignore, skip, instead of, rather than,
  nicht, nie, niemals, kein~, no(?= (?:lea|abra|siga|consult|deb|hay)~), nunca, jamás, ne, jamais, não,
  не, никогда, нельзя`,
  '不[要得用必需可应應再]|[请請切]勿|禁止|[无無]需|[别別][读讀]|ないで|ないこと|不要|지 ?[마말않]|금지',
);

/** The file may well not be there. */
export const OPTIONAL = anyOf(
  `exists?, existing, present, available, if any, if there, if (?:you )?(?:have|find), if found, optional~, missing, absent,
  falls vorhanden, vorhanden, existiert, exist[ea]~, houver, disponible, présent, opcional,
  если (?:он )?есть, существует, при наличии`,
  '存在|如果?有|若有|あれば|ある場合|있으면|있다면|있는 경우|존재',
);

/** The agent, or a program, makes the file. */
export const WRITE = anyOf(
  `creat~, writ(?:e|es|ing|ten), generat~, sav(?:e|es|ed), append~, updat(?:e|es), maintain, keep, record, log, edit,
  produc(?:e|es|ed), outputs?, cop(?:y|ied), batch, store, delete[ds]?, removed?, renamed?,
  erstell~, schreib~, anlegen, speicher~, crea, crear, escrib~, guarda~, genera, cré[ée]~, écri~, génér[eé]~, cri(?:e|ar), escrev~, ger(?:e|ar),
  созда~, запи[сш]~, сохран~, обнов~`,
  '[创創新]建|生成|[写寫]|保存|[记記][录錄]|更新|作成|書[きくい]|생성|작성|저장|기록',
);

/** After the name of a file that is to be read: it is made first. */
export const CREATED = anyOf(
  'creat~, generated, erstell~, créa~, cré[ée]~, cri(?:e|ar), созда~',
  '[创創新]建|生成|作成|생성',
);

/** The name is an example. */
export const EXAMPLE = anyOf(
  `e\\.g, eg, example(?=:), for (?:example|instance), such as, like, named, called,
  z\\. ?B, beispielsweise, por ejemplo, par exemple, por exemplo, например`,
  '例如|比如|例えば|例[:：]|예를 들|예:',
);

/** The name stands for each file that has it. */
export const EACH = anyOf(
  `nearest, closest, nested, each, every, any, its, their, own, local, relevant, corresponding, respective, scoped,
  (?:sub-?)?(?:folder|director(?:y|ie)|package|project|module)s?, per-~, ~-(?:level|specific),
  nächst~, jede~, jeweilig~, cada, cercano, chaque, proche, próximo, ближайш~, кажд~`,
  '最近的|每[个個]|各|子目[录錄]|[对對][应應]|最も近い|最寄り|가까운|각 |하위',
);

/** Just before the name: the text takes the file's content as known. */
export const RELIANCE =
  /(?:\b(?:is|are|lives?|listed|defined|documented|described|found|details|stehen|steht|están?|sont|estão) (?:in|en|dans|em)|\b(?:per|according to|rules in)|(?:^|\s)в|在)\s*$/iu;

/** Said of a file that is expected in the prompt. */
export const LOADED = anyOf('(?:auto-?)?loaded, injected, in (?:your )?context', '自动加载|注入');
