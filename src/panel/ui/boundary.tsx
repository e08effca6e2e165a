import { Component, type ReactNode } from 'react'
import { describe } from '../../core/i18n.ts'
import { t } from '../language.ts'

/** Keeps a fault in one part of the page from reaching the rest of it, or dsh. */
export class Boundary extends Component<{ children: ReactNode }, { fault?: string }> {
  override state: { fault?: string } = {}

  static getDerivedStateFromError(error: unknown): { fault: string } {
    return { fault: describe(error) }
  }

  override render(): ReactNode {
    if (this.state.fault === undefined) return this.props.children
    return (
      <div className="pl-note pl-bad" role="alert">
        <p>{t('crashed', this.state.fault)}</p>
        <button type="button" className="pl-button" onClick={() => this.setState({ fault: undefined })}>
          {t('retry')}
        </button>
      </div>
    )
  }
}
