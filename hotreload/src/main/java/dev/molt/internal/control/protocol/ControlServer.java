package dev.molt.internal.control.protocol;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import dev.molt.internal.control.command.CommandRunner;
import dev.molt.internal.control.command.Reply;
import dev.molt.internal.control.command.Words;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.report.MemoryReserve;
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
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Accepts commands from other terminals. It holds a file lock, so that only one engine runs for a project, and the
 * system releases that lock when the process dies. The lock is held even if no socket can be opened.
 */
public final class ControlServer implements AutoCloseable {
    private static final long RETRY_NANOS = 100_000_000;

    /**
     * The lock files that this process holds. They must not be opened a second time, as closing that second channel
     * would release the lock.
     */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final ControlAddress address;
    private final FileChannel lock;
    private @Nullable ServerSocketChannel listener;
    private @Nullable Selector arrivals;
    private @Nullable String whyUnreachable;

    private ControlServer(ControlAddress address, FileChannel lock) {
        this.address = address;
        this.lock = lock;
    }

    /**
     * Takes the project's lock, or throws if another engine holds it. Clients that connect before {@link #serve} wait.
     */
    public static ControlServer claim(Project project) {
        ControlAddress address = ControlAddress.of(project.root());
        if (!HELD.add(address.lock())) {
            throw alreadyRunning(project);
        }
        FileChannel lock = null;
        boolean claimed = false;
        try {
            ControlAddress.prepareFolderOf(address.lock());
            lock = FileChannel.open(address.lock(), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (lock.tryLock() == null) {
                throw alreadyRunning(project);
            }
            ControlServer server = new ControlServer(address, lock);
            server.listen();
            claimed = true;
            return server;
        } catch (IOException e) {
            throw new MoltException(
                    "The project's lock " + address.lock() + " cannot be taken: " + e
                            + ". Check that its folder can be written to.",
                    e);
        } finally {
            if (!claimed) {
                IOUtils.closeQuietly(lock);
                HELD.remove(address.lock());
            }
        }
    }

    private static MoltException alreadyRunning(Project project) {
        return new MoltException("An engine is already running " + project.root()
                + ". Send it commands with 'molt -C DIR COMMAND', or end it with 'molt -C DIR quit'.");
    }

    private void listen() throws IOException {
        // This process holds the lock, so an existing socket or process id was left by an engine that was killed.
        Files.deleteIfExists(address.unreachableEngine());
        try {
            listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
            ControlAddress.prepareFolderOf(address.socket());
            Files.deleteIfExists(address.socket());
            listener.bind(UnixDomainSocketAddress.of(address.socket()));
            arrivals = Selector.open();
            listener.configureBlocking(false).register(arrivals, SelectionKey.OP_ACCEPT);
            return;
        } catch (UnsupportedOperationException e) {
            whyUnreachable = "this system has no Unix domain sockets";
        } catch (IOException | MoltException e) {
            whyUnreachable = "the control socket " + address.socket() + " cannot be opened (" + e + ")";
        }
        IOUtils.closeQuietly(listener, arrivals);
        Files.writeString(
                address.unreachableEngine(),
                Long.toString(ProcessHandle.current().pid()));
    }

    /** Returns why other terminals cannot reach the engine, as a part of a sentence. It is null if they can. */
    public @Nullable String whyUnreachable() {
        return whyUnreachable;
    }

    /**
     * Starts accepting clients. Each gets its own thread, so one that stalls blocks nobody else. If there is no socket,
     * this only logs a warning.
     */
    public void serve(CommandRunner commands) {
        serve(
                commands::execute,
                commands::quit,
                commands.project().session().world().log());
    }

    /** As {@link #serve(CommandRunner)}. {@code quit} is called after a reply that ends the engine has been sent. */
    public void serve(Function<Supplier<Words>, Reply> commands, Runnable quit, Log log) {
        if (whyUnreachable != null) {
            log.warn(
                    "Commands from other terminals are unavailable, as " + whyUnreachable + ". Everything else works.");
            return;
        }
        ServerSocketChannel socket = requireNonNull(listener);
        Selector selector = requireNonNull(arrivals);
        daemon("molt-control", () -> {
            SocketChannel waiting = null;
            while (socket.isOpen()) {
                try {
                    waiting = waiting == null ? nextClient(socket, selector) : waiting;
                    if (waiting != null) {
                        SocketChannel client = waiting;
                        daemon("molt-client", () -> answer(client, commands, quit));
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

    /**
     * Waits for a client, and returns its connection, or null if there is none after all. It frees memory before
     * accepting, because an accept that runs out of memory would leave the client waiting for ever.
     */
    private static @Nullable SocketChannel nextClient(ServerSocketChannel socket, Selector selector)
            throws IOException {
        selector.select();
        selector.selectedKeys().clear();
        MemoryReserve.makeRoom();
        return socket.accept();
    }

    /**
     * Closes the socket, and releases the lock. A second call does nothing. The lock file stays, as deleting it would
     * let two later engines lock two different files.
     */
    @Override
    public synchronized void close() {
        if (!lock.isOpen()) {
            return;
        }
        try (lock) {
            IOUtils.close(listener, arrivals);
            Files.deleteIfExists(whyUnreachable == null ? address.socket() : address.unreachableEngine());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            HELD.remove(address.lock());
        }
    }

    private static void answer(SocketChannel client, Function<Supplier<Words>, Reply> commands, Runnable quit) {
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
                reply = commands.apply(() -> Words.ofArguments(words.subList(1, words.size() - 1)));
            }
        } catch (IOException hungUp) {
            // The failure is ignored, as there is no client to report it to.
        } catch (OutOfMemoryError full) {
            reply = CommandRunner.OUT_OF_MEMORY;
        }
        if (reply != null) {
            send(reply, json, client);
        }
        if (reply != null && reply.endsEngine()) {
            // Quit before closing the connection. The client waits for the connection to close, so "molt quit" returns
            // only after the process has ended or the host has closed its engine, and another engine can start.
            quit.run();
        }
        IOUtils.closeQuietly(client);
    }

    private static void send(Reply reply, boolean json, SocketChannel client) {
        ByteBuffer bytes = null;
        for (int tries = 0; ; tries++) {
            // If sending has run out of memory twice, the reply itself is probably too large, so send the error
            // instead.
            Reply sent = tries < 2 ? reply : CommandRunner.OUT_OF_MEMORY;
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
