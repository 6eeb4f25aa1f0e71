//! The page's own files.

use std::fs;
use std::path::{Path, PathBuf};

use crate::client::Client;

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

#[test]
fn every_file_of_the_page_is_served_with_its_type_and_the_policy() {
    let (client, folder) = (Client::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("page"));
    for file in files_in(&folder) {
        let name = file.strip_prefix(&folder).unwrap().to_str().unwrap().replace('\\', "/");
        let reply =
            client.request(&format!("GET /{}", name.trim_end_matches("index.html")), "", "");
        assert_eq!(reply.body, fs::read_to_string(&file).unwrap(), "{name}");
        let media_type = match file.extension().unwrap().to_str().unwrap() {
            "js" => "text/javascript".to_owned(),
            "svg" => "image/svg+xml".to_owned(),
            other => format!("text/{other}"),
        };
        assert!(reply.head.contains(&format!("content-type: {media_type}")), "{name}");
        assert!(reply.head.contains("content-security-policy: default-src 'none';"), "{name}");
    }
}

#[test]
fn nothing_is_served_from_disk() {
    let client = Client::new();
    for path in ["/Cargo.toml", "/page/main.js", "/../Cargo.toml", "/view/%2e%2e/main.js", "/view/"]
    {
        client.request(&format!("GET {path}"), "", "").assert_error(404, "not-found", path);
    }
}
