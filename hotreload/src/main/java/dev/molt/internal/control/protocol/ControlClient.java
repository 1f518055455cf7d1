package dev.molt.internal.control.protocol;

import dev.molt.internal.control.command.Reply;
import dev.molt.internal.control.command.Words;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sends one command. A request is the reply's form and the command's words, each ended by a zero byte, and then the
 * end of input. A reply is one digit, the exit code, and then the text to print.
 */
public final class ControlClient {
    static final String AS_JSON = "molt-json";
    static final String AS_TEXT = "molt-text";

    public record Answer(int exitCode, String text) {}

    private ControlClient() {}

    /** Null if no engine listens there. */
    public static @Nullable Answer send(ControlAddress address, List<String> words, boolean json) {
        StringBuilder request = new StringBuilder(json ? AS_JSON : AS_TEXT).append('\0');
        for (String word : words) {
            request.append(word).append('\0');
        }
        byte[] bytes = request.toString().getBytes(StandardCharsets.UTF_8);
        if (bytes.length > Words.MAX_BYTES) {
            // The engine would hang up in mid-request, which looks like no engine at all.
            Reply refusal = Reply.failure(Words.TOO_LONG);
            return new Answer(refusal.exitCode(), refusal.render(json));
        }
        try {
            ControlAddress.requirePrivateFolderOf(address.socket());
            try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(address.socket()))) {
                Channels.newOutputStream(channel).write(bytes);
                channel.shutdownOutput();
                String reply = new String(Channels.newInputStream(channel).readAllBytes(), StandardCharsets.UTF_8);
                return reply.isEmpty() ? null : new Answer(reply.charAt(0) - '0', reply.substring(1));
            }
        } catch (IOException | UnsupportedOperationException nobodyThereOrNoUnixSockets) {
            return null;
        }
    }
}
