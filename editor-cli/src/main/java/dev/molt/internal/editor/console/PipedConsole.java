package dev.molt.internal.editor.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.molt.internal.control.command.CommandRunner;
import dev.molt.internal.control.command.Printable;
import dev.molt.internal.control.command.Reply;
import dev.molt.internal.control.command.Words;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.report.MemoryReserve;
import dev.molt.internal.core.text.Utf8;
import java.io.BufferedInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A console without line editing, as for piped input. It runs each input line as a command, and prints the reply. */
public final class PipedConsole implements Console {
    private final InputStream in;
    private final Streams streams;
    private final boolean json;
    /** Input is UTF-8, except from a Windows console, which delivers typed text in its own code page. */
    private final Charset charset = File.separatorChar == '\\' ? WindowsConsole.inputCharset() : UTF_8;

    /**
     * The line being read. It is allocated once, so that reading works on a full heap. It holds one byte more than the
     * longest allowed command, so that a longer line can be detected.
     */
    private final ByteBuffer line = ByteBuffer.allocate(Words.MAX_BYTES + 1);

    private int lineNumber;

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
    public void read(CommandRunner commands) {
        try {
            while (readLine()) {
                Reply reply = answer(commands);
                if (reply != null) {
                    print(reply);
                    if (reply.endsEngine()) {
                        commands.quit();
                        return;
                    }
                }
            }
        } catch (IOException closed) {
            // Input that cannot be read counts as ended, and the game keeps running.
        }
    }

    @Override
    public void close() {
        streams.out().flush();
        streams.err().flush();
    }

    /** Runs the line that was just read, and returns its reply. Returns null for a blank line. */
    private @Nullable Reply answer(CommandRunner commands) {
        MemoryReserve.makeRoom();
        try {
            if (line.position() > Words.MAX_BYTES) {
                return Reply.failure(Words.TOO_LONG);
            }
            byte[] bytes = Arrays.copyOf(line.array(), line.position());
            String text = charset.equals(UTF_8) ? Utf8.decode("standard input", bytes) : new String(bytes, charset);
            return text.isBlank() ? null : commands.execute(() -> Words.ofLine(text));
        } catch (Utf8.Malformed e) {
            return Reply.failure("standard input:" + lineNumber + ": " + Utf8.Malformed.REMEDY);
        } catch (OutOfMemoryError full) {
            return CommandRunner.OUT_OF_MEMORY;
        }
    }

    private void print(Reply reply) {
        for (int tries = 0; ; tries++) {
            // If printing has run out of memory twice, the reply itself is probably too large, so print the error
            // instead.
            Reply shown = tries < 2 ? reply : CommandRunner.OUT_OF_MEMORY;
            try {
                streams.print(shown.render(json), shown.ok(), json);
                return;
            } catch (OutOfMemoryError full) {
                MemoryReserve.makeRoom();
            }
        }
    }

    /** Reads the next line into the buffer. Returns false at the end of input. */
    private boolean readLine() throws IOException {
        line.clear();
        lineNumber++;
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                return line.position() > 0;
            }
            if (line.hasRemaining()) {
                line.put((byte) next);
            }
        }
        return true;
    }
}
