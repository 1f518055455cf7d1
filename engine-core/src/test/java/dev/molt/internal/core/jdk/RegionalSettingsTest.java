package dev.molt.internal.core.jdk;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import java.util.TimeZone;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class RegionalSettingsTest {
    @Test
    void overlappingRunsLeaveTheJvmAsItWas() {
        RegionalSettings before = RegionalSettings.now();
        RegionalSettings german = new RegionalSettings(
                Locale.GERMANY, Locale.GERMANY, Locale.GERMANY, TimeZone.getTimeZone("Europe/Berlin"));
        CompletableFuture<Boolean> firstHasBegun = new CompletableFuture<>();
        CompletableFuture<Boolean> secondHasBegun = new CompletableFuture<>();
        CompletableFuture<Void> first = CompletableFuture.runAsync(() -> RegionalSettings.runWith(own -> german, () -> {
            firstHasBegun.complete(true);
            secondHasBegun.join();
        }));
        firstHasBegun.join();

        RegionalSettings.runWith(own -> german, () -> {
            secondHasBegun.complete(true);
            first.join();
            assertThat(RegionalSettings.now()).isEqualTo(german);
        });

        assertThat(RegionalSettings.now()).isEqualTo(before);
    }
}
