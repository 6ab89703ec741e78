// A style sheet that is imported `with { type: 'text' }`.
declare module '*.css' {
  const rules: string;
  export default rules;
}
