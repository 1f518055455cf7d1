package dev.molt.internal.console;

import dev.molt.internal.command.Commands;
import dev.molt.internal.command.Printable;
import dev.molt.internal.command.Reply;
import dev.molt.internal.command.Words;
import dev.molt.internal.report.Log;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** A console without line editing: one command a line in, one reply out. */
public final class PipedConsole implements Console {
    private final InputStream in;
    private final Streams streams;
    private final boolean json;

    public PipedConsole(InputStream in, Streams streams, boolean json) {
        this.in = new BufferedInputStream(in);
        this.streams = streams;
        this.json = json;
        System.setOut(json ? streams.err() : streams.out());
        System.setErr(streams.err());
    }

    @Override
    public void show(Log.Entry entry) {
        streams.err().println(Printable.text(entry.toString()));
    }

    @Override
    public void read(Commands commands) {
        try {
            for (byte[] bytes = nextLine(); bytes != null; bytes = nextLine()) {
                String line = new String(bytes, StandardCharsets.UTF_8).replaceFirst("^\uFEFF", "");
                if (!line.isBlank() || bytes.length > Words.MAX_BYTES) {
                    Reply reply = bytes.length > Words.MAX_BYTES
                            ? Reply.failure(Words.TOO_LONG)
                            : commands.execute(() -> Words.ofLine(line));
                    streams.print(reply.render(json), reply.ok(), json);
                    if (reply.endsEngine()) {
                        commands.quit();
                        return;
                    }
                }
            }
        } catch (IOException closed) {
            // As at the end of input, the game plays on.
        }
    }

    @Override
    public void close() {
        streams.out().flush();
        streams.err().flush();
    }

    /** Null at the end. Of a line over the limit, one byte more than the limit is kept. */
    private byte @Nullable [] nextLine() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                return line.size() == 0 ? null : line.toByteArray();
            }
            if (line.size() <= Words.MAX_BYTES) {
                line.write(next);
            }
        }
        return line.toByteArray();
    }
}
