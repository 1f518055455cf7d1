package dev.molt.bench;

import java.io.IOException;

/** A fresh JVM that takes up the next version of a script whenever it is asked, and answers with the milliseconds. */
final class PeerProcess implements AutoCloseable {
    private final Process process;

    PeerProcess(PeerCompiler peer) throws IOException {
        this(Processes.jvm(PeerCompiler.class, peer.name()));
    }

    PeerProcess(ProcessBuilder jvm) throws IOException {
        process = jvm.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    }

    double edit() throws IOException {
        process.outputWriter().append('\n').flush();
        return Double.parseDouble(process.inputReader().readLine());
    }

    @Override
    public void close() throws IOException, InterruptedException {
        process.outputWriter().close();
        process.waitFor();
    }
}
