package dev.molt.internal.core.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class MailboxTest {
    private final Mailbox mailbox = new Mailbox();
    private final List<String> done = new ArrayList<>();

    @Test
    void slicesGoOnWithoutTheSenderAndLetOtherWorkIn() {
        CompletableFuture<Integer> result = mailbox.post(() -> done.add("slice") && done.size() < 4, done::size);
        mailbox.post(() -> done.add("other"));

        mailbox.deliver();
        assertThat(done).containsExactly("slice", "other");
        assertThat(result).isNotDone();

        mailbox.deliver();
        mailbox.deliver();
        assertThat(done).containsExactly("slice", "other", "slice", "slice");
        assertThat(result).isCompletedWithValue(4);
    }

    @Test
    void cancellingOrClosingEndsTheSlices() {
        CompletableFuture<Boolean> cancelled = mailbox.post(() -> done.add("a"), () -> done.add("end"));
        CompletableFuture<Boolean> endless = mailbox.post(() -> done.add("b"), () -> done.add("end"));
        mailbox.deliver();

        cancelled.cancel(false);
        mailbox.deliver();
        mailbox.close();

        assertThat(done).containsExactly("a", "b", "b");
        assertThatThrownBy(endless::join).hasMessageContaining("The engine has quit.");
    }
}
