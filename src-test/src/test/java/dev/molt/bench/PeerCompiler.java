package dev.molt.bench;

import dev.molt.internal.reload.classpath.ClassPath;
import groovy.lang.GroovyClassLoader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import jdk.jshell.JShell;
import jdk.jshell.Snippet;
import jdk.jshell.SnippetEvent;

/** Other ways to compile the edited script. Each is timed in a fresh JVM, on the same schedule as Molt. */
enum PeerCompiler {
    JAVAC("javac in process") {
        @Override
        Compile open(Workload workload) throws IOException {
            MemoryJavac javac = new MemoryJavac(ClassPath.engineLocations());
            return source -> javac.compile("Guard0", source);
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

    static void require(boolean compiled) {
        if (!compiled) {
            throw new IllegalStateException("The script did not compile.");
        }
    }
}
