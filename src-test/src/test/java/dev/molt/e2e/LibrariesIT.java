package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The quick part of {@code src-test/libraries}. */
@Tag("slow")
class LibrariesIT extends EndToEnd {
    @Test
    void aJarThatHoldsScriptObjectsGivesThePlainResultsAcrossEdits() throws IOException, ReflectiveOperationException {
        assertThat(new LibraryTrial(TriedLibrary.DYN4J, LibraryTrial.Form.JAR, game).run())
                .isEqualTo(new LibraryTrial.Outcome("", "", List.of()));
    }

    @ParameterizedTest
    @CsvSource({"ARTEMIS, others", "EVENTBUS, heal"})
    void aSaveWaitsWithAMemberThatAJarWouldMiss(TriedLibrary library, String member)
            throws IOException, ReflectiveOperationException {
        LibraryTrial.Outcome outcome = new LibraryTrial(library, LibraryTrial.Form.JAR, game).run();
        assertThat(outcome.difference()).isEmpty();
        assertThat(outcome.waits()).contains("after a new member", "would never know the new '" + member + "'");
    }
}
