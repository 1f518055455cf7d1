package dev.molt.internal.tools.cli;

import dev.molt.MoltException;
import dev.molt.internal.control.process.SecondJvm;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import picocli.CommandLine;

/** The value of {@code --debug-port}. Whoever reaches the port can run any code, so it is on loopback only. */
record DebugPort(int number) {
    private static final String HOST = "127.0.0.1";
    private static final int HIGHEST = 65_535;

    String address() {
        return HOST + ":" + number;
    }

    /**
     * Returns the JVM flag that starts the debug agent on this port. Its {@code quiet} option keeps the agent from
     * printing to standard output.
     */
    String agentFlag() {
        return "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,quiet=y,address=" + address();
    }

    boolean isOpenInThisJvm() {
        return SecondJvm.ownFlags().contains(agentFlag());
    }

    /** Checks in advance that the debug agent can start, because its own errors name neither the port nor a remedy. */
    void requireAvailable() {
        if (SecondJvm.ownFlags().stream().anyMatch(flag -> flag.matches("(-agentlib:|-Xrun)jdwp.*"))) {
            throw new MoltException("The JVM's options load a debug agent already. Leave out --debug-port,"
                    + " or take jdwp out of MOLT_OPTS, JAVA_TOOL_OPTIONS and JDK_JAVA_OPTIONS.");
        }
        try (ServerSocket probe = new ServerSocket()) {
            probe.bind(new InetSocketAddress(HOST, number));
        } catch (IOException e) {
            throw new MoltException(
                    "The debug port " + address() + " cannot be opened: " + e.getMessage()
                            + ". Give --debug-port another number.",
                    e);
        }
    }

    static final class Converter implements CommandLine.ITypeConverter<DebugPort> {
        @Override
        public DebugPort convert(String text) {
            int number = text.matches("\\d{1,5}") ? Integer.parseInt(text) : 0;
            if (number < 1 || number > HIGHEST) {
                throw new CommandLine.TypeConversionException(
                        "'" + text + "' is not a port number from 1 to " + HIGHEST);
            }
            return new DebugPort(number);
        }
    }
}
