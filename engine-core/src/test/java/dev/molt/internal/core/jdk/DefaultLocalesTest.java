package dev.molt.internal.core.jdk;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class DefaultLocalesTest {
    @Test
    void overlappingRunsLeaveTheJvmAsItWas() {
        DefaultLocales before = DefaultLocales.now();
        DefaultLocales german = new DefaultLocales(Locale.GERMANY, Locale.GERMANY, Locale.GERMANY);
        CompletableFuture<Boolean> firstHasBegun = new CompletableFuture<>();
        CompletableFuture<Boolean> secondHasBegun = new CompletableFuture<>();
        CompletableFuture<Void> first = CompletableFuture.runAsync(() -> DefaultLocales.runWith(own -> german, () -> {
            firstHasBegun.complete(true);
            secondHasBegun.join();
        }));
        firstHasBegun.join();

        DefaultLocales.runWith(own -> german, () -> {
            secondHasBegun.complete(true);
            first.join();
            assertThat(DefaultLocales.now()).isEqualTo(german);
        });

        assertThat(DefaultLocales.now()).isEqualTo(before);
    }
}
