def tests: .examples[] | (.file_path | ltrimstr("./")) as $file
  | {suite: $file, name: .full_description, file: $file, status, seconds: .run_time, message: .exception.message?};
def broke($has_failure): .summary.errors_outside_of_examples_count > 0
  or (.summary.failure_count > 0 and ($has_failure | not));
