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
 * Sends one command to a running engine. A request is {@code molt-json} or {@code molt-text}, for the format of the
 * reply, and then the command's words. Each is ended by a zero byte, and the client then closes its output. A reply is
 * the exit code as one digit, followed by the text to print.
 */
public final class ControlClient {
    static final String AS_JSON = "molt-json";
    static final String AS_TEXT = "molt-text";

    public record Answer(int exitCode, String text) {}

    private ControlClient() {}

    /** Sends the command, and returns the engine's answer. Returns null if no engine listens at that address. */
    public static @Nullable Answer send(ControlAddress address, List<String> words, boolean json) {
        StringBuilder request = new StringBuilder(json ? AS_JSON : AS_TEXT).append('\0');
        for (String word : words) {
            request.append(word).append('\0');
        }
        byte[] bytes = request.toString().getBytes(StandardCharsets.UTF_8);
        if (bytes.length > Words.MAX_BYTES) {
            // Reject an oversized request here. The engine would close the connection in the middle of it, which looks
            // as if no engine were running.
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
