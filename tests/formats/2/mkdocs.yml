site_name: Format 2
docs_dir: docs
use_directory_urls: false
theme: material
plugins: [proofsite]
