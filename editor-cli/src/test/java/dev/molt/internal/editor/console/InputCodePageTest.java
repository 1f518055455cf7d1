package dev.molt.internal.editor.console;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InputCodePageTest {
    @ParameterizedTest
    @CsvSource({
        "Active code page: 437, IBM437",
        "Aktive Codepage: 850., IBM850",
        "Active code page: 1252, windows-1252",
        "Active code page: 932, windows-31j",
        "Active code page: 65001, UTF-8",
        "Access is denied., UTF-8"
    })
    void theCharsetIsThatOfThePageWhichChcpPrints(String printed, String charset) {
        assertThat(InputCodePage.namedIn(printed + "\r\n").name()).isEqualTo(charset);
    }
}
