/** The bundler inlines the built-in agents' files as text. */
declare module '*.md' {
  const text: string;
  export default text;
}
