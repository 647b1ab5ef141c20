package dev.kernelsmith.processor.diagnostic;

import java.util.List;

/** Abandons a statement or a kernel. It has no findings when it only follows from an error found earlier. */
public final class CompileError extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient List<Finding> findings;

    public CompileError(List<Finding> findings) {
        super(findings.isEmpty() ? "" : findings.get(0).message(), null, false, false);
        this.findings = List.copyOf(findings);
    }

    /** {@return the same error, to be reported only if no later round of processing brings the missing class} */
    public CompileError untilGenerated() {
        return new CompileError(findings.stream()
                .map(finding -> new Finding(finding.message(), finding.location(), finding.cause(), true))
                .toList());
    }

    public List<Finding> findings() {
        return findings;
    }
}
