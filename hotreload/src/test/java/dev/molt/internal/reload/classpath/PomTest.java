package dev.molt.internal.reload.classpath;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PomTest {
    @ParameterizedTest
    @CsvSource({
        "org.junit-pioneer, true",
        "org.junit.vintage, true",
        "org.junit.support, true",
        "junit, true",
        "org.junit.jupiter, false",
        "org.junit.platform, false",
        "org.opentest4j, false"
    })
    void testsGetEveryGroupButThoseThatMoltBrings(String group, boolean taken) {
        assertThat(Pom.Use.TESTS.takes(group, "test")).isEqualTo(taken);
    }
}
