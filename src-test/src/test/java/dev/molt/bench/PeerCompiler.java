package dev.molt.bench;

import com.tngtech.archunit.core.importer.Location;
import dev.molt.internal.compile.ClassPath;
import groovy.lang.GroovyClassLoader;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import jdk.jshell.JShell;
import jdk.jshell.Snippet;
import jdk.jshell.SnippetEvent;

/** Other ways to compile the edited script. Each is timed in a fresh JVM, on the same schedule as Molt. */
enum PeerCompiler {
    /** In memory, with one file manager for all compiles and no search for annotation processors. */
    JAVAC("javac in process") {
        @Override
        Compile open(Workload workload) throws IOException {
            JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
            StandardJavaFileManager disk = javac.getStandardFileManager(null, null, null);
            disk.setLocationFromPaths(StandardLocation.CLASS_PATH, ClassPath.engineLocations());
            JavaFileManager memory = new ForwardingJavaFileManager<>(disk) {
                @Override
                public JavaFileObject getJavaFileForOutput(
                        Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
                    return new InMemory(name, kind, "");
                }
            };
            return source -> require(javac.getTask(
                            null,
                            memory,
                            null,
                            List.of("-proc:none", "-g"),
                            null,
                            List.of(new InMemory("Guard0", JavaFileObject.Kind.SOURCE, source)))
                    .call());
        }
    },
    GROOVY("Groovy") {
        @Override
        Compile open(Workload workload) {
            GroovyClassLoader loader = new GroovyClassLoader();
            return source -> {
                loader.parseClass(source, "Guard0.groovy");
                loader.clearCache();
            };
        }
    },
    /** With its engine in this JVM, which spares it a socket. */
    JSHELL("JShell") {
        @Override
        Compile open(Workload workload) {
            JShell shell = JShell.builder().executionEngine("local").build();
            ClassPath.engineLocations().forEach(jar -> shell.addToClasspath(jar.toString()));
            Workload.guard(0, 0)
                    .lines()
                    .filter(line -> line.startsWith("import "))
                    .forEach(shell::eval);
            return source -> {
                List<SnippetEvent> events = shell.eval(source.substring(source.indexOf("public class")));
                require(events.get(0).status() == Snippet.Status.VALID);
            };
        }
    },
    FORKED_JAVAC("javac, forked") {
        @Override
        Compile open(Workload workload) {
            return source -> Processes.output(javac(workload, List.of(workload.write("scripts/Guard0.java", source))));
        }
    };

    interface Compile {
        void run(String source) throws Exception;
    }

    final String title;

    PeerCompiler(String title) {
        this.title = title;
    }

    abstract Compile open(Workload workload) throws IOException;

    /** Answers each byte of input with the milliseconds of one more compile. */
    public static void main(String[] arguments) throws Exception {
        try (Workload workload = new Workload()) {
            Compile compile = valueOf(arguments[0]).open(workload);
            for (int version = 1; System.in.read() >= 0; version++) {
                String source = Workload.guard(0, version);
                System.out.println(Timing.millis(() -> compile.run(source)));
            }
        }
    }

    static ProcessBuilder javac(Workload workload, List<Path> sources) {
        String classPath = ClassPath.engineLocations().stream()
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
        ProcessBuilder javac = new ProcessBuilder(
                Processes.tool("javac"),
                "-proc:none",
                "-g",
                "-cp",
                classPath,
                "-d",
                workload.folder.resolve("classes").toString());
        sources.forEach(source -> javac.command().add(source.toString()));
        return javac;
    }

    private static void require(boolean compiled) {
        if (!compiled) {
            throw new IllegalStateException("The script did not compile.");
        }
    }

    private static final class InMemory extends SimpleJavaFileObject {
        private final String text;

        InMemory(String name, Kind kind, String text) {
            super(URI.create("memory:///" + name + kind.extension), kind);
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }

        @Override
        public OutputStream openOutputStream() {
            return new ByteArrayOutputStream();
        }
    }
}
