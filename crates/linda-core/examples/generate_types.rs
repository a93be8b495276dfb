//! Writes the generated TypeScript types and JSON Schemas. Run it from the repository's root: `npm run types`.

fn main() -> std::io::Result<()> {
    linda_core::types::generated_files().into_iter().try_for_each(|(path, content)| std::fs::write(path, content))
}
