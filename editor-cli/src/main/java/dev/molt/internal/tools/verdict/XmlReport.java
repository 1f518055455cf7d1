package dev.molt.internal.tools.verdict;

import dev.molt.MoltException;
import dev.molt.internal.control.command.Printable;
import dev.molt.internal.core.project.AtomicFile;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.tools.verdict.Result.Status;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** A JUnit XML report in build/test-results/. */
public final class XmlReport {
    private final Project project;
    private final String suite;

    private XmlReport(Project project, String suite) {
        this.project = project;
        this.suite = suite;
    }

    /** Deletes the previous report, so that it is not mistaken for this run's if the run ends before writing one. */
    public static XmlReport begin(Project project, String suite) {
        project.requireContent();
        XmlReport report = new XmlReport(project, suite);
        try {
            Files.deleteIfExists(project.root().resolve(report.file()));
        } catch (IOException e) {
            throw new MoltException(report.file() + " cannot be replaced: " + e + ". Check its permissions.", e);
        }
        return report;
    }

    /** Returns the report's path, relative to the project's folder. */
    public String file() {
        return "build/test-results/TEST-" + suite + ".xml";
    }

    public void write(List<Result> results) {
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(bytes, "UTF-8");
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", suite);
            xml.writeAttribute("tests", String.valueOf(results.size()));
            xml.writeAttribute("skipped", String.valueOf(Status.SKIPPED.countIn(results)));
            xml.writeAttribute("failures", String.valueOf(Status.FAILED.countIn(results)));
            xml.writeAttribute("errors", "0");
            xml.writeAttribute(
                    "time", seconds(results.stream().map(Result::time).reduce(Duration.ZERO, Duration::plus)));
            for (Result result : results) {
                writeCase(xml, result);
            }
            xml.writeEndDocument();
            xml.close();
            AtomicFile.write(project, project.root().resolve(file()), bytes.toByteArray());
        } catch (IOException | XMLStreamException e) {
            throw new MoltException(file() + " cannot be written: " + e, e);
        }
    }

    private static void writeCase(XMLStreamWriter xml, Result result) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", writable(result.className()));
        xml.writeAttribute("name", writable(result.name()));
        xml.writeAttribute("time", seconds(result.time()));
        if (result.status() != Status.PASSED) {
            xml.writeStartElement(result.status() == Status.FAILED ? "failure" : "skipped");
            xml.writeAttribute("message", writable(result.message()));
            xml.writeCharacters(writable(result.details().isEmpty() ? result.message() : result.details()));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private static String seconds(Duration time) {
        return BigDecimal.valueOf(time.toMillis(), 3).toPlainString();
    }

    /** Replaces the characters that XML cannot hold: most control characters, and unpaired surrogates. */
    private static String writable(String text) {
        return Printable.text(text.replace("\r\n", "\n")).replaceAll("[\\p{Cs}\\uFFFE\\uFFFF]", "?");
    }
}
