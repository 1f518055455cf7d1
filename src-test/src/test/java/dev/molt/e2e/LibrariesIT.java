package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The quick part of {@code src-test/libraries}. */
class LibrariesIT extends EndToEnd {
    @ParameterizedTest
    @EnumSource(names = {"ARTEMIS", "EVENTBUS"})
    void aJarThatHoldsScriptObjectsGivesThePlainResultsAcrossEdits(Library library)
            throws IOException, ReflectiveOperationException {
        assertThat(new LibraryTrial(library, LibraryTrial.Form.JAR, game).run())
                .isEqualTo(new LibraryTrial.Outcome("", List.of()));
    }
}
