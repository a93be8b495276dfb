export const metadata = { title: "Sign up", icons: "/icon.svg" };

export default function Layout({ children }) {
  return (
    <html lang="en">
      <body>{children}</body>
    </html>
  );
}
