package dev.molt.bench;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** javac in process and in memory, with one file manager for all compiles and no search for annotation processors. */
final class MemoryJavac {
    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final Map<String, InMemory> classFiles = new HashMap<>();
    private final JavaFileManager files;

    MemoryJavac(Collection<Path> classPath) throws IOException {
        StandardJavaFileManager disk = javac.getStandardFileManager(null, null, null);
        disk.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
        files = new ForwardingJavaFileManager<>(disk) {
            @Override
            public JavaFileObject getJavaFileForOutput(
                    Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
                InMemory classFile = new InMemory(name, kind, "");
                classFiles.put(name, classFile);
                return classFile;
            }
        };
    }

    /** Returns the class file of the source's top-level class. */
    byte[] compile(String className, String source) {
        List<InMemory> sources = List.of(new InMemory(className, JavaFileObject.Kind.SOURCE, source));
        PeerCompiler.require(javac.getTask(null, files, null, List.of("-proc:none", "-g"), null, sources)
                .call());
        return classFiles.get(className).bytes.toByteArray();
    }

    private static final class InMemory extends SimpleJavaFileObject {
        private final String text;
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

        InMemory(String className, Kind kind, String text) {
            super(URI.create("memory:///" + className.replace('.', '/') + kind.extension), kind);
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }

        @Override
        public OutputStream openOutputStream() {
            return bytes;
        }
    }
}
