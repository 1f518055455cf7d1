package dev.molt.internal.control.protocol;

import dev.molt.internal.control.command.Commands;
import dev.molt.internal.control.command.Reply;
import dev.molt.internal.control.command.Words;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.MemoryReserve;
import dev.molt.internal.core.report.MoltException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.FileChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Listens for other terminals. Its lock, which the system drops when the process dies, says who owns the project. */
public final class ControlServer implements AutoCloseable {
    private static final long RETRY_NANOS = 100_000_000;

    private final ControlAddress address;
    private final FileChannel lock;
    private final ServerSocketChannel listener;
    private final Selector arrivals = Selector.open();

    private ControlServer(ControlAddress address, FileChannel lock) throws IOException {
        this.address = address;
        this.lock = lock;
        // This process holds the lock, so an existing socket was left by an engine that was killed.
        Files.deleteIfExists(address.socket());
        listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX)
                .bind(UnixDomainSocketAddress.of(address.socket()));
        listener.configureBlocking(false).register(arrivals, SelectionKey.OP_ACCEPT);
    }

    /** Takes the project, or refuses if an engine has it. Clients that come before {@link #serve} wait. */
    public static ControlServer claim(Project project) {
        ControlAddress address = ControlAddress.of(project.root());
        try {
            address.prepareFolder();
            FileChannel lock = FileChannel.open(address.lock(), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (lock.tryLock() == null) {
                lock.close();
                throw new MoltException("An engine is already running " + project.root()
                        + ". Send it commands with 'molt -C DIR COMMAND', or end it with 'molt -C DIR quit'.");
            }
            return new ControlServer(address, lock);
        } catch (IOException e) {
            throw new MoltException(
                    "The control socket " + address.socket() + " cannot be opened: " + e
                            + ". Check that its folder can be written to.",
                    e);
        }
    }

    /** Each client gets a thread, so one that stalls holds up nobody else. */
    public void serve(Commands commands) {
        daemon("molt-control", () -> {
            SocketChannel waiting = null;
            while (listener.isOpen()) {
                try {
                    waiting = waiting == null ? nextClient() : waiting;
                    if (waiting != null) {
                        SocketChannel client = waiting;
                        daemon("molt-client", () -> answer(client, commands));
                        waiting = null;
                    }
                } catch (IOException | ClosedSelectorException closedOrOutOfFiles) {
                    LockSupport.parkNanos(RETRY_NANOS);
                } catch (OutOfMemoryError full) {
                    LockSupport.parkNanos(RETRY_NANOS);
                    MemoryReserve.makeRoom();
                }
            }
        });
    }

    /** An accept that runs out of memory leaves its client waiting for ever, so room is made once a client is there. */
    private @Nullable SocketChannel nextClient() throws IOException {
        arrivals.select();
        arrivals.selectedKeys().clear();
        MemoryReserve.makeRoom();
        return listener.accept();
    }

    /** May be repeated. The lock file stays, as removing it would let two later engines lock two different files. */
    @Override
    public synchronized void close() {
        try (lock;
                arrivals) {
            if (listener.isOpen()) {
                listener.close();
                Files.deleteIfExists(address.socket());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void answer(SocketChannel client, Commands commands) {
        Reply reply = null;
        boolean json = false;
        try {
            byte[] request = Channels.newInputStream(client).readNBytes(Words.MAX_BYTES + 1);
            List<String> words = List.of(new String(request, StandardCharsets.UTF_8).split("\0", -1));
            json = words.get(0).equals(ControlClient.AS_JSON);
            if (request.length > Words.MAX_BYTES) {
                reply = Reply.failure(Words.TOO_LONG);
            } else if (words.size() < 3
                    || !words.get(words.size() - 1).isEmpty()
                    || !json && !words.get(0).equals(ControlClient.AS_TEXT)) {
                reply = Reply.misuse("This is not a request that Molt understands. Use 'molt -C DIR COMMAND'.");
            } else {
                reply = commands.execute(() -> Words.ofArguments(words.subList(1, words.size() - 1)));
            }
        } catch (IOException hungUp) {
            // The failure is ignored, as there is no client to report it to.
        } catch (OutOfMemoryError full) {
            reply = Commands.OUT_OF_MEMORY;
        }
        if (reply != null) {
            send(reply, json, client);
        }
        if (reply != null && reply.endsEngine()) {
            // The connection ends with the process, so "molt quit" returns only once the project is free.
            commands.quit();
        } else {
            org.apache.commons.io.IOUtils.closeQuietly(client);
        }
    }

    private static void send(Reply reply, boolean json, SocketChannel client) {
        ByteBuffer bytes = null;
        for (int tries = 0; ; tries++) {
            // A reply that fails twice is most likely too large itself.
            Reply sent = tries < 2 ? reply : Commands.OUT_OF_MEMORY;
            try {
                if (bytes == null || bytes.position() == 0) {
                    bytes = ByteBuffer.wrap((sent.exitCode() + sent.render(json)).getBytes(StandardCharsets.UTF_8));
                }
                while (bytes.hasRemaining()) {
                    client.write(bytes);
                }
                return;
            } catch (IOException hungUp) {
                return;
            } catch (OutOfMemoryError full) {
                MemoryReserve.makeRoom();
            }
        }
    }

    private static void daemon(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.start();
    }
}
