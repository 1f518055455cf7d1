package dev.molt.bench;

import dev.molt.internal.reload.classpath.ClassPath;
import java.io.File;
import java.io.IOException;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.commons.io.FilenameUtils;

/**
 * What an IDE does for a body edit on a stock JVM: javac in process on the one file, then {@code redefineClasses}. The
 * game's classes are loaded, but the game does not play, and no file is watched.
 */
public final class RedefiningPeer {
    private static Instrumentation instrumentation;

    private RedefiningPeer() {}

    /** Returns once the peer has built and loaded the game, so that this work slows no other subject. */
    static PeerProcess start(ConnectedGame game) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().putValue("Premain-Class", RedefiningPeer.class.getName());
        manifest.getMainAttributes().putValue("Can-Redefine-Classes", "true");
        Path agent = Files.createTempFile("molt-bench-agent", ".jar");
        agent.toFile().deleteOnExit();
        new JarOutputStream(Files.newOutputStream(agent), manifest).close();

        ProcessBuilder jvm = Processes.jvm(RedefiningPeer.class, String.valueOf(game.scripts()));
        jvm.command().add(1, "-javaagent:" + agent);
        PeerProcess peer = new PeerProcess(jvm);
        peer.edit();
        return peer;
    }

    public static void premain(String options, Instrumentation given) {
        instrumentation = given;
    }

    /** Answers each byte of input with the milliseconds of one more edit of the hub. */
    public static void main(String[] arguments) throws Exception {
        int scripts = Integer.parseInt(arguments[0]);
        ConnectedGame game = new ConnectedGame(scripts, scripts, ConnectedGame.Edit.HUB_BODY);
        try (Workload workload = game.write()) {
            Path classes = build(workload);
            Class<?> hub = loadAll(classes).loadClass(ConnectedGame.HUB);
            List<Path> classPath = new ArrayList<>(ClassPath.engineLocations());
            classPath.add(classes);
            MemoryJavac javac = new MemoryJavac(classPath);
            for (int version = 1; System.in.read() >= 0; version++) {
                String source = game.editedSource(version, 0);
                System.out.println(Timing.millis(() -> instrumentation.redefineClasses(
                        new ClassDefinition(hub, javac.compile(ConnectedGame.HUB, source)))));
            }
        }
    }

    /** Builds in this JVM, which leaves javac as warm as an IDE's. Returns the folder of the classes. */
    private static Path build(Workload workload) throws IOException {
        List<String> command = PeerCompiler.javac(workload, filesIn(workload.folder.resolve("scripts")))
                .command();
        String[] arguments = command.stream().skip(1).toArray(String[]::new);
        PeerCompiler.require(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments) == 0);
        return workload.folder.resolve("classes");
    }

    private static ClassLoader loadAll(Path classes) throws IOException, ClassNotFoundException {
        ClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()});
        for (Path file : filesIn(classes)) {
            String path = FilenameUtils.removeExtension(classes.relativize(file).toString());
            Class.forName(path.replace(File.separatorChar, '.'), true, loader);
        }
        return loader;
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile).toList();
        }
    }
}
