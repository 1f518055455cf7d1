package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;

/** What a command left behind. */
record Finished(int exitCode, String out, String err) {
    Finished exitedWith(int expected) {
        assertThat(exitCode).as("the exit code of %s", this).isEqualTo(expected);
        return this;
    }

    Finished succeeded() {
        return exitedWith(0);
    }

    /** Standard output, which must be one line of JSON. */
    JsonNode json() throws IOException {
        assertThat(out).hasLineCount(1);
        return Running.JSON.readTree(out);
    }
}
