/** The words that LaTeX adds to a text, which follow the text's own language. */

const ENGLISH = {
  figure: 'Figure',
  table: 'Table',
  input: 'Input',
  output: 'Output',
  interaction: 'Interaction',
  constraints: 'Constraints',
  scoring: 'Scoring',
  note: 'Note',
  notes: 'Notes',
  explanation: 'Explanation',
  explanations: 'Explanations',
};

export type Word = keyof typeof ENGLISH;

const TRANSLATIONS = new Map<string, Partial<typeof ENGLISH>>(
  Object.entries({
    da: { figure: 'Figur', table: 'Tabel' },
    de: { figure: 'Abbildung', table: 'Tabelle', input: 'Eingabe', output: 'Ausgabe' },
    es: { figure: 'Figura', table: 'Tabla', input: 'Entrada', output: 'Salida' },
    fr: { table: 'Tableau', input: 'Entrée', output: 'Sortie' },
    is: { figure: 'Mynd', table: 'Tafla', input: 'Inntak', output: 'Úttak' },
    ja: { figure: '図', table: '表', input: '入力', output: '出力' },
    nl: { figure: 'Figuur', table: 'Tabel', input: 'Invoer', output: 'Uitvoer' },
    no: { figure: 'Figur', table: 'Tabell' },
    pt: { figure: 'Figura', table: 'Tabela', input: 'Entrada', output: 'Saída' },
    sv: { figure: 'Figur', table: 'Tabell', input: 'Indata', output: 'Utdata' },
    ru: {
      figure: 'Рис.',
      table: 'Таблица',
      input: 'Входные данные',
      output: 'Выходные данные',
      interaction: 'Протокол взаимодействия',
      constraints: 'Ограничения',
      scoring: 'Система оценки',
      note: 'Примечание',
      notes: 'Примечания',
      explanation: 'Пояснение',
      explanations: 'Пояснения',
    },
    zh: {
      figure: '图',
      table: '表',
      input: '输入格式',
      output: '输出格式',
      interaction: '交互方式',
      constraints: '数据范围',
      scoring: '评分方式',
      note: '说明',
      notes: '说明',
      explanation: '样例解释',
      explanations: '样例解释',
    },
  }),
);

export function translateWord(word: Word, language: string): string {
  return TRANSLATIONS.get(language.split('-')[0] ?? '')?.[word] ?? ENGLISH[word];
}
