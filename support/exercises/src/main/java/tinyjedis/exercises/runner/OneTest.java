package tinyjedis.exercises.runner;

import static org.apache.commons.lang3.exception.ExceptionUtils.asRuntimeException;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import java.lang.reflect.Method;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.reporting.ReportEntry;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import tinyjedis.lab.LabException;

/** Runs one JUnit test method, on the calling thread. */
final class OneTest extends SummaryGeneratingListener {
    /** Running it loads what every test and every report needs. */
    static final class WarmUp {
        @Test
        void fails() {
            assertThat(new byte[1]).isEmpty();
        }
    }

    private static final Launcher JUNIT = LauncherFactory.create();

    private final ShownException exception = new ShownException();
    private String published = "";

    private OneTest() {}

    /** Throws what the test threw. Returns what it gave to its TestReporter. */
    static String run(String className, String methodName) throws ClassNotFoundException {
        Class<?> type = Class.forName(className);
        Method method = ReflectionSupport.findMethods(
                        type, candidate -> candidate.getName().equals(methodName), HierarchyTraversalMode.TOP_DOWN)
                .get(0);
        OneTest test = new OneTest();
        JUNIT.execute(
                LauncherDiscoveryRequestBuilder.request()
                        .selectors(selectMethod(type, method))
                        .configurationParameter("junit.jupiter.execution.timeout.mode", "disabled")
                        .build(),
                test);
        if (test.getSummary().getTotalFailureCount() > 0) {
            Throwable failure = test.getSummary().getFailures().get(0).getException();
            throw asRuntimeException(test.exception.attachTo(failure));
        }
        if (test.getSummary().getTestsStartedCount() == 0) {
            throw new LabException(methodName + " has a @Stage, but did not run as a @Test");
        }
        return test.published;
    }

    @Override
    public void executionStarted(TestIdentifier test) {
        super.executionStarted(test);
        Assertions.useRepresentation(exception);
    }

    @Override
    public void reportingEntryPublished(TestIdentifier test, ReportEntry entry) {
        published = String.join("\n", entry.getKeyValuePairs().values());
    }
}
