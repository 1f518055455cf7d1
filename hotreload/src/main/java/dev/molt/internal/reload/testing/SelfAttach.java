package dev.molt.internal.reload.testing;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import dev.molt.MoltException;
import dev.molt.internal.graph.access.Agent;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/**
 * Loads Molt's agent into the running JVM. The JDK lets no JVM attach to itself, so a short-lived second one does it.
 */
public final class SelfAttach {
    private SelfAttach() {}

    /**
     * Runs in the second JVM, and loads the agent into the first. The arguments are the first JVM's process id and the
     * path of the agent's jar.
     */
    public static void main(String[] arguments)
            throws IOException, AttachNotSupportedException, AgentLoadException, AgentInitializationException {
        VirtualMachine first = VirtualMachine.attach(arguments[0]);
        try {
            first.loadAgent(arguments[1]);
        } finally {
            first.detach();
        }
    }

    static Instrumentation instrumentation() {
        String output = "";
        try {
            if (Agent.instrumentation() == null) {
                output = attach();
            }
        } catch (IOException | URISyntaxException e) {
            output = e.toString();
        }
        Instrumentation given = Agent.instrumentation();
        if (given == null) {
            throw new MoltException("Coroutines need Molt's agent in this test, and it cannot be loaded: "
                    + output.lines().findFirst().orElse("") + ". Run the tests on a full JDK that allows agents"
                    + " (-XX:+EnableDynamicAgentLoading), or with 'molt test'.");
        }
        return given;
    }

    /**
     * Writes an agent jar, runs a second JVM that loads it into this one, and returns what that JVM printed. The jar
     * needs only a manifest, as the agent's class is on the class path.
     */
    private static String attach() throws IOException, URISyntaxException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().putValue("Agent-Class", Agent.class.getName());
        manifest.getMainAttributes().putValue("Can-Redefine-Classes", "true");
        Path jar = Files.createTempFile("molt-agent", ".jar");
        jar.toFile().deleteOnExit();
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
        Process second = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        locationOf(SelfAttach.class) + File.pathSeparator + locationOf(MoltException.class),
                        SelfAttach.class.getName(),
                        String.valueOf(ProcessHandle.current().pid()),
                        jar.toString())
                .redirectErrorStream(true)
                .start();
        try (InputStream output = second.getInputStream()) {
            return new String(output.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    private static Path locationOf(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }
}
